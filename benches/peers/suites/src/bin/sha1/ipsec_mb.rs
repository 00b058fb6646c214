//! Intel's multi-buffer library, through its job calls, without their checks of arguments.

use std::ffi::c_void;
use std::ops::Range;

use libloading::Library;

use super::Digest;
use harness::set::{Level, Set};

/// The versions whose `IMB_JOB` is known to start as [`Job`] does: 1.3.x.
const VERSIONS: Range<u32> = 0x1_03_00..0x1_04_00;

const IMB_FLAG_SHANI_OFF: u64 = 1;
const IMB_CIPHER_NULL: u32 = 3;
const IMB_DIR_ENCRYPT: u32 = 1;
const IMB_AUTH_SHA_1: u32 = 13;
const IMB_ORDER_HASH_CIPHER: u32 = 2;

/// The start of an `IMB_JOB`.
#[repr(C)]
struct Job {
    keys: [u64; 3],
    src: *const u8,
    cipher_range: [u64; 3],
    hash_start_src_offset_in_bytes: usize,
    msg_len_to_hash_in_bytes: usize,
    iv: [u64; 2],
    auth_tag_output: *mut Digest,
    auth_tag_output_len_in_bytes: usize,
    mac_fields: [u64; 3],
    status: u32,
    cipher_mode: u32,
    cipher_direction: u32,
    hash_alg: u32,
    chain_order: u32,
}

type JobCall = unsafe extern "C" fn(*mut c_void) -> *mut Job;

/// An `IMB_MGR`.
pub struct Manager {
    raw: *mut c_void,
    next: JobCall,
    submit: JobCall,
    completed: JobCall,
    flush: JobCall,
    free: unsafe extern "C" fn(*mut c_void),
    _library: Library,
}

impl Manager {
    /// The library's code for the same instructions as `set`, which this CPU must run.
    pub fn open(set: Set) -> Option<Self> {
        let level = match set.level {
            Level::Portable => "sse",
            Level::Avx2 => "avx2",
            Level::Avx512 | Level::Avx512Icl => "avx512",
        };
        let at_level = |name: &str| format!("{name}_{level}").into_bytes();
        // SAFETY: the library is safe to load, and these are the signatures in intel-ipsec-mb.h.
        unsafe {
            let library = Library::new("libIPSec_MB.so.1").ok()?;
            let version: unsafe extern "C" fn() -> u32 = *library.get(b"imb_get_version").ok()?;
            if !VERSIONS.contains(&version()) {
                return None;
            }
            let alloc: unsafe extern "C" fn(u64) -> *mut c_void =
                *library.get(b"alloc_mb_mgr").ok()?;
            let init: unsafe extern "C" fn(*mut c_void) =
                *library.get(&at_level("init_mb_mgr")).ok()?;
            let manager = Self {
                next: *library.get(&at_level("get_next_job")).ok()?,
                submit: *library.get(&at_level("submit_job_nocheck")).ok()?,
                completed: *library.get(&at_level("get_completed_job")).ok()?,
                flush: *library.get(&at_level("flush_job")).ok()?,
                free: *library.get(b"free_mb_mgr").ok()?,
                raw: alloc(if set.sha { 0 } else { IMB_FLAG_SHANI_OFF }),
                _library: library,
            };
            assert!(!manager.raw.is_null(), "alloc_mb_mgr failed");
            init(manager.raw);
            Some(manager)
        }
    }

    pub fn hash(&mut self, digests: &mut [Digest], messages: &[&[u8]]) {
        // SAFETY: `next` gives a job that is ours until `submit`, and the buffers outlast it.
        unsafe {
            for (digest, message) in digests.iter_mut().zip(messages) {
                let job = &mut *(self.next)(self.raw);
                job.src = message.as_ptr();
                job.hash_start_src_offset_in_bytes = 0;
                job.msg_len_to_hash_in_bytes = message.len();
                job.auth_tag_output = digest;
                job.auth_tag_output_len_in_bytes = size_of::<Digest>();
                job.cipher_mode = IMB_CIPHER_NULL;
                job.cipher_direction = IMB_DIR_ENCRYPT;
                job.hash_alg = IMB_AUTH_SHA_1;
                job.chain_order = IMB_ORDER_HASH_CIPHER;
                if !(self.submit)(self.raw).is_null() {
                    while !(self.completed)(self.raw).is_null() {}
                }
            }
            while !(self.flush)(self.raw).is_null() {}
        }
    }
}

impl Drop for Manager {
    fn drop(&mut self) {
        // SAFETY: `raw` came from `alloc_mb_mgr`, and no job is in flight.
        unsafe { (self.free)(self.raw) };
    }
}
