//! The same rows in each of Arrow's layouts.

pub fn view(text: &[u8], buffer: usize, offset: usize) -> u128 {
    let mut bytes = [0; 16];
    bytes[..4].copy_from_slice(&(text.len() as u32).to_le_bytes());
    if text.len() <= 12 {
        bytes[4..][..text.len()].copy_from_slice(text);
    } else {
        bytes[4..8].copy_from_slice(&text[..4]);
        bytes[8..12].copy_from_slice(&(buffer as u32).to_le_bytes());
        bytes[12..].copy_from_slice(&(offset as u32).to_le_bytes());
    }
    u128::from_ne_bytes(bytes)
}
