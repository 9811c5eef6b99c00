//! What people put around data: titles, comments and Markdown.

/// Whether `line` opens or closes a Markdown code block.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```") || line.starts_with("~~~")
}

/// Whether `line` is a comment or a Markdown heading.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//")
        || line.starts_with('#') && line.trim_start_matches('#').contains(char::is_alphanumeric)
}

/// Whether `c` is a quotation mark, straight or curly.
pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// Whether `c` is invisible, as pasting from a web page often leaves behind.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// Whether `c` only separates the cells of a row.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_quote(c) || is_invisible(c) || matches!(c, ',' | ';' | '|')
}

/// What decoding leaves of a byte that is not text, such as a Latin-1 no-break space.
pub const STRAY_BYTE: char = char::REPLACEMENT_CHARACTER;

/// Whether `line`, which is not data that can be read, might be a damaged board or case and not a title.
pub fn could_be_data(line: &str) -> bool {
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_square =
        |word: &&str| matches!(word.trim_start_matches(['N', 'K']).as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    let is_numeric = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let lengths: Vec<usize> = words.iter().map(|word| word.len()).collect();
    let is_label = matches!(lengths[..], [1..=3]) && line.trim_end().ends_with(['.', ')', ':'])
        || line.contains('-') && lengths == [4, 2, 2];
    // No title has a number as long as a board's, or a run of cells with a knight among them.
    let is_board = |word: &&str| {
        word.starts_with("0x") || word.len() >= 10 && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut runs = line.split(|c: char| !"Nn*.♞♘".contains(c));
    let has_row =
        runs.any(|run| run.chars().count() >= 7 && run.contains(['N', '♞', '♘']) && run.contains(['*', '.']));
    let is_all = |holds: &dyn Fn(&&str) -> bool| !words.is_empty() && words.iter().all(holds);
    has_row
        || words.iter().any(is_board)
        || words.iter().filter(|word| is_square(word)).count() * 2 > words.len()
        || is_all(&is_numeric) && !is_label
}

/// `text` with the titles and fences around its JSON turned to spaces, so that every byte keeps its place.
pub fn without_wrapping(text: &str) -> String {
    let mut in_data = false;
    let blank_wrapping = |line: &str| -> String {
        let start =
            line.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c) || c == STRAY_BYTE);
        // A line with brackets or a quote at its start is never dropped: it may be broken data.
        let like_data = start.starts_with(['{', '[', ']', '}', '"', '\'']) || start.contains("[[");
        in_data = !is_fence(line) && (in_data || like_data);
        if in_data {
            line.to_owned()
        } else {
            line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
        }
    };
    text.split_inclusive('\n').map(blank_wrapping).collect()
}
