//! OpenSSL's SHA-1, through its low-level calls, which skip the look-ups of the EVP layer.

use libloading::Library;

use super::Digest;

/// Room for a `SHA_CTX`.
type Context = [u32; 24];

pub struct OpenSsl {
    init: unsafe extern "C" fn(*mut Context) -> i32,
    update: unsafe extern "C" fn(*mut Context, *const u8, usize) -> i32,
    finish: unsafe extern "C" fn(*mut Digest, *mut Context) -> i32,
    _library: Library,
}

impl OpenSsl {
    pub fn open() -> Option<Self> {
        // SAFETY: the library is safe to load, and these are the signatures in openssl/sha.h.
        unsafe {
            let library = Library::new("libcrypto.so.3").ok()?;
            Some(Self {
                init: *library.get(b"SHA1_Init").ok()?,
                update: *library.get(b"SHA1_Update").ok()?,
                finish: *library.get(b"SHA1_Final").ok()?,
                _library: library,
            })
        }
    }

    pub fn hash(&self, message: &[u8]) -> Digest {
        let (mut context, mut digest) = (std::mem::MaybeUninit::uninit(), [0; 20]);
        // SAFETY: `init` fills the context, and the other pointers are to whole buffers.
        unsafe {
            (self.init)(context.as_mut_ptr());
            (self.update)(context.as_mut_ptr(), message.as_ptr(), message.len());
            (self.finish)(&raw mut digest, context.as_mut_ptr());
        }
        digest
    }
}
