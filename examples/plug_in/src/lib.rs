//! Stands for your own crate.

/// The squares that the knights attack.
pub fn knight_attacks(knights: u64) -> u64 {
    let one = (knights << 1) & 0xfefe_fefe_fefe_fefe | (knights >> 1) & 0x7f7f_7f7f_7f7f_7f7f;
    let two = (knights << 2) & 0xfcfc_fcfc_fcfc_fcfc | (knights >> 2) & 0x3f3f_3f3f_3f3f_3f3f;
    (one << 8 | two) << 8 | (one >> 8 | two) >> 8
}

/// The number of squares that neither hold a knight nor are attacked.
pub fn safe_squares(knights: u64) -> u8 {
    (knights | knight_attacks(knights)).count_zeros() as u8
}
