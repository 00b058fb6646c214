//! RustCrypto's traits, as a user of the `sha1` crate would call them.

use hmac::{Hmac, KeyInit, Mac, SimpleHmac};
use sha1::digest::Digest;
use sha1::digest::common::hazmat::SerializableState;

use super::{Sha1, oracle, pattern};

fn tag<M: Mac + KeyInit>(key: &[u8], message: &[u8]) -> String {
    let mac = M::new_from_slice(key).expect("HMAC takes any key");
    hex::encode(mac.chain_update(message).finalize().into_bytes())
}

#[test]
fn hmac_gives_the_vectors_of_rfc_2202() {
    let long_key_text = b"Test Using Larger Than Block-Size Key - Hash Key First";
    let vectors: [(&[u8], &[u8], &str); 3] = [
        (&[0x0b; 20], b"Hi There", "b617318655057264e28bc0b6fb378c8ef146be00"),
        (b"Jefe", b"what do ya want for nothing?", "effcdf6ae5eb2fa2d27416d5f184df9c259a7c79"),
        (&[0xaa; 80], long_key_text, "aa4ae5e15272d00e95705637ce8a3b55ed402112"),
    ];
    for (key, message, expected) in vectors {
        assert_eq!(tag::<Hmac<Sha1>>(key, message), expected);
        assert_eq!(tag::<SimpleHmac<Sha1>>(key, message), expected);
    }
}

#[test]
fn hmac_agrees_with_the_sha1_crate() {
    for message in (0..300).step_by(7).map(pattern) {
        let key = &message[..message.len() / 2];
        assert_eq!(tag::<Hmac<Sha1>>(key, &message), tag::<Hmac<sha1::Sha1>>(key, &message));
    }
}

#[test]
fn either_crate_carries_on_from_the_state_of_the_other() {
    let message = pattern(200);
    for (head, tail) in (0..200).map(|len| message.split_at(len)) {
        let theirs = sha1::Sha1::new_with_prefix(head).serialize();
        // In two parts, so that stale bytes may lie behind the buffered ones.
        let (first, second) = head.split_at(head.len() * 2 / 3);
        assert_eq!(Sha1::new().chain_update(first).chain_update(second).serialize(), theirs);
        let resumed = Sha1::deserialize(&theirs).unwrap();
        assert_eq!(resumed.chain_update(tail).finalize(), oracle(&message));
    }
}

#[test]
fn a_damaged_state_is_refused() {
    for (at, byte) in [(28, 64), (28, 2), (91, 1)] {
        let mut state = <Sha1 as Digest>::new_with_prefix("abc").serialize();
        state[at] = byte;
        assert!(Sha1::deserialize(&state).is_err() && sha1::Sha1::deserialize(&state).is_err());
    }
}

#[cfg(feature = "oid")]
#[test]
fn the_oid_is_that_of_the_sha1_crate() {
    use sha1::digest::const_oid::AssociatedOid;

    assert_eq!(Sha1::OID, sha1::Sha1::OID);
}

#[cfg(feature = "zeroize")]
#[test]
#[allow(unsafe_code)]
fn dropping_clears_the_message() {
    fn promises_to<T: sha1::digest::zeroize::ZeroizeOnDrop>(_: &T) {}

    let mut stream = std::mem::ManuallyDrop::new(Sha1::new());
    stream.update([b'k'; 100]);
    promises_to(&*stream);
    // SAFETY: it is dropped once, and holds only plain data, which stays valid.
    unsafe { std::mem::ManuallyDrop::drop(&mut stream) };
    assert_eq!(stream.serialize(), [0; 92]);
}

#[test]
fn resetting_forgets_the_message() {
    let mut stream = <Sha1 as Digest>::new_with_prefix(pattern(100));
    assert_eq!(stream.finalize_reset(), oracle(&pattern(100)));
    stream.update("dropped");
    stream.reset();
    assert_eq!(Digest::finalize(stream.chain_update("abc")), oracle(b"abc"));
}
