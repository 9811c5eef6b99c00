use knightcheck::{assert_conforms, safe_squares};

#[test]
fn count_is_right() {
    assert_conforms(&safe_squares::solver("mine", my_engine::safe_squares));
}

#[test]
fn mask_is_right() {
    assert_conforms(&safe_squares::mask_solver("mine", my_engine::knight_attacks));
}
