//! From a built instruction to its bytes, or to the reason why it has none.

use super::encoded::{Buffer, Encoded};
use super::rule::{Culprit, Fault};
use super::table::Form;
use super::{Error, Instruction};

impl Instruction {
    /// Encodes the instruction.
    ///
    /// # Errors
    ///
    /// If no form takes these operands and modes, or if the instruction would fault.
    ///
    /// ```
    /// use opmask::evex::{Instruction, Mnemonic, registers::zmm};
    ///
    /// let copy = Instruction::new(Mnemonic::Vmovaps).operand(zmm(0)).operand(zmm(1));
    /// assert_eq!(copy.encode()?.to_string(), "62f17c4828c1");
    /// let error = copy.zeroing().encode().unwrap_err();
    /// assert_eq!(error.to_string(), "operand 1, `zmm0`: zeroing needs a write mask, K1 to K7");
    /// # Ok::<(), opmask::evex::Error>(())
    /// ```
    #[inline]
    pub fn encode(&self) -> Result<Encoded, Error> {
        let mut buffer = Buffer::default();
        let (len, form) = self.try_encode(&mut buffer).ok_or_else(|| self.refusal())?;
        Ok(Encoded { buffer, len: len as u8, features: form.features })
    }

    /// Encodes the instruction at the start of `out`, and returns its length. This is the fastest
    /// way to encode many. The rest of `out` may be overwritten with anything.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode), and then `out` is unchanged.
    ///
    /// ```
    /// use opmask::evex::{Instruction, Mnemonic, registers::ymm};
    ///
    /// let (mut code, mut len) = ([0; 64], 0);
    /// for register in [ymm(0), ymm(1)] {
    ///     let root = Instruction::new(Mnemonic::Vsqrtps).operand(register).operand(register);
    ///     len += root.encode_into(code[len..].first_chunk_mut().expect("room for 16 bytes"))?;
    /// }
    /// assert_eq!(code[..len], [0xc5, 0xfc, 0x51, 0xc0, 0xc5, 0xfc, 0x51, 0xc9]);
    /// # Ok::<(), opmask::evex::Error>(())
    /// ```
    #[inline]
    pub fn encode_into(&self, out: &mut [u8; 16]) -> Result<usize, Error> {
        self.try_encode(out).map(|(len, _)| len).ok_or_else(|| self.refusal())
    }

    /// Returns the length and the form. Out of line, so that callers stay small.
    #[inline(never)]
    fn try_encode(&self, out: &mut Buffer) -> Option<(usize, &'static Form)> {
        match self.select_quickly() {
            Some(form) if !self.is_unusual => Some((self.emit(form, false, out), form)),
            _ => self.try_encode_unusual(out),
        }
    }

    #[cold]
    #[inline(never)]
    fn try_encode_unusual(&self, out: &mut Buffer) -> Option<(usize, &'static Form)> {
        let form = self.shorten(self.select(&|_| true)?);
        let encoded = self.encode_as(form);
        *out = encoded.buffer;
        Some((encoded.len.into(), form))
    }

    #[cold]
    fn refusal(&self) -> Error {
        let Fault { culprit, rule } = self.diagnose(&|_| true);
        let Culprit::Operand(position) = culprit else {
            return Error::new(None, &self.mnemonic, rule);
        };
        match self.register(position.into()) {
            Some(register) => Error::new(Some(position + 1), &register, rule),
            None => Error::new(Some(position + 1), &"", rule),
        }
    }
}
