//! llama.cpp and ggml, through peer.c. They are built and loaded at run time, so that a build of this
//! workspace never waits for them.

use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{ptr, slice};

use anyhow::{Context, Result, ensure};
use libloading::Library;

use crate::matrices::Kind;

/// Calls a function of peer.c, whose signature the arguments' and the result's types must match.
macro_rules! call {
    ($peer:expr, $name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {{
        let name = stringify!($name).as_bytes();
        let function = $peer.0.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(name);
        function.expect("peer.c defines it")($($argument),*)
    }};
}

type Handle = *mut c_void;

pub struct Peer(Library);

impl Peer {
    pub fn build() -> Result<Self> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tools/build-llama-cpp");
        let output = Command::new(script).stderr(Stdio::inherit()).output();
        let output = output.context("cannot run tools/build-llama-cpp")?;
        ensure!(output.status.success(), "llama.cpp did not build");
        // SAFETY: the library is peer.c, and this is the call that it wants first.
        unsafe {
            let peer = Self(Library::new(str::from_utf8(&output.stdout)?.trim())?);
            call!(peer, peer_start());
            Ok(peer)
        }
    }

    pub fn open(&self, path: &Path, positions: usize, cache: Cache) -> Result<Session<'_>> {
        let name = CString::new(path.as_os_str().as_encoded_bytes())?;
        // SAFETY: the name ends in a zero.
        let handle = unsafe {
            call!(self, peer_open(
                name.as_ptr() => *const c_char,
                positions as u32 => u32,
                cache == Cache::Flash => bool,
                cache == Cache::F32 => bool
            ) -> Handle)
        };
        ensure!(!handle.is_null(), "llama.cpp cannot load {}", path.display());
        Ok(Session { peer: self, handle })
    }

    pub fn product(&self, kind: &Kind, bytes: &[u8], width: usize, x: &[f32]) -> Product<'_> {
        assert!(width.is_multiple_of(kind.weights));
        let (rows, tokens) = (bytes.len() / kind.row_bytes(width), x.len() / width);
        // SAFETY: the slices have that many rows and tokens, which it copies.
        let handle = unsafe {
            call!(self, peer_product(
                kind.number => i32,
                bytes.as_ptr() => *const u8,
                rows => usize,
                width => usize,
                x.as_ptr() => *const f32,
                tokens => usize
            ) -> Handle)
        };
        Product { peer: self, handle, results: rows * tokens }
    }
}

/// How llama.cpp attends. The first two keep `f16`.
#[derive(Clone, Copy, PartialEq)]
pub enum Cache {
    Flash,
    Plain,
    F32,
}

pub struct Session<'a> {
    peer: &'a Peer,
    handle: Handle,
}

impl Session<'_> {
    pub fn truncate(&mut self, positions: usize) {
        // SAFETY: the session is open.
        unsafe { call!(self.peer, peer_truncate(self.handle => Handle, positions as i32 => i32)) }
    }

    pub fn read(&mut self, tokens: &[u32]) -> Result<&[f32]> {
        let mut logits = ptr::null();
        // SAFETY: the session is open, and only reads the tokens. Its logits last until the next call.
        unsafe {
            let len = call!(self.peer, peer_read(
                self.handle => Handle,
                tokens.as_ptr() => *const u32,
                tokens.len() as i32 => i32,
                &raw mut logits => *mut *const f32
            ) -> i32);
            ensure!(len > 0, "llama.cpp could not read {} tokens", tokens.len());
            Ok(slice::from_raw_parts(logits, len as usize))
        }
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        // SAFETY: the session is open, and is not used again.
        unsafe { call!(self.peer, peer_close(self.handle => Handle)) }
    }
}

pub struct Product<'a> {
    peer: &'a Peer,
    handle: Handle,
    results: usize,
}

impl Product<'_> {
    pub fn multiply(&mut self) -> &[f32] {
        // SAFETY: the product is live, and has that many results until the next call.
        unsafe {
            let out = call!(self.peer, peer_multiply(self.handle => Handle) -> *const f32);
            slice::from_raw_parts(out, self.results)
        }
    }
}

impl Drop for Product<'_> {
    fn drop(&mut self) {
        // SAFETY: the product is live, and is not used again.
        unsafe { call!(self.peer, peer_free_product(self.handle => Handle)) }
    }
}
