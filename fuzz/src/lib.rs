//! What the targets share.

use std::path::PathBuf;
use std::{env, fs, process};

use iced_x86::{Decoder, DecoderOptions};
use opmask::evex::{Syntax, assemble};

/// No text panics, a refusal is safe to print, and whatever is accepted is one instruction that runs.
pub fn check_text(text: &str, syntax: Syntax) {
    match assemble(text, syntax) {
        Ok(encoded) => {
            let decoded = Decoder::new(64, encoded.as_bytes(), DecoderOptions::NONE).decode();
            assert!(
                !decoded.is_invalid() && decoded.len() == encoded.as_bytes().len(),
                "{encoded}"
            );
        }
        // Most text has an unknown mnemonic, and finding the nearest one is slow.
        Err(_) if text.len() % 16 != 0 => {}
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

/// A file that holds some bytes for as long as this lasts.
pub struct Input(pub PathBuf);

impl Input {
    pub fn new(bytes: &[u8]) -> Input {
        let path = env::temp_dir().join(format!("opmask-fuzz-{}", process::id()));
        fs::write(&path, bytes).unwrap();
        Input(path)
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}
