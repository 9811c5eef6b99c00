//! Bytes to text, whatever the editor chose.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;

/// The UTF-16 byte order of text that starts with `start`, from its mark or its zero bytes.
pub(super) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ => start.chunks_exact(2).take(16).find_map(|pair| match pair {
            [1..=255, 0] => Some(UTF_16LE),
            [0, 1..=255] => Some(UTF_16BE),
            _ => None,
        }),
    }
}

/// UTF-8, or else the single-byte encoding that older Windows editors save.
pub(super) fn utf8_or_windows(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// The text of a whole file, without a byte-order mark, and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let text = match utf16(bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0,
        None => utf8_or_windows(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)),
    };
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}
