//! Bytes to text.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;

/// `bytes` without a byte-order mark, and as UTF-8 if the mark says UTF-16. No other byte is changed.
pub fn utf8_stream(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The text of a whole file, with `\n` for every line end and U+FFFD for a byte that is not text.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// `None` unless `text` opens as a JSON object does.
pub fn as_json_object<T: serde::de::DeserializeOwned>(text: &str) -> Option<Result<T, String>> {
    text.starts_with('{').then(|| serde_json::from_str(text).map_err(|error| error.to_string()))
}
