//! The files that a source opens by name.

/// Exercises that are handed in as files give their input one of these extensions.
const INPUT_EXTENSIONS: [&str; 4] = [".txt", ".in", ".inp", ".dat"];

/// The quoted strings of `code`, each with its line.
fn strings(code: &str) -> impl Iterator<Item = (&str, &str)> {
    code.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2).map(move |text| (text, line)))
}

/// The data file that `code` seems to read, and whether it does so with `freopen`.
pub fn input_file(code: &str) -> Option<(&str, bool)> {
    let is_input = |(text, _): &(&str, &str)| {
        let name = text.to_lowercase();
        INPUT_EXTENSIONS.iter().any(|it| name.ends_with(it)) && !name.contains("out") && !name.contains(' ')
    };
    strings(code).find(is_input).map(|(name, line)| (name, line.contains("freopen")))
}

/// The absolute paths that `code` holds.
pub fn absolute_paths(code: &str) -> impl Iterator<Item = &str> {
    let is_a_path = |text: &&str| {
        let first = text.strip_prefix('/').and_then(|rest| rest.chars().next());
        first.is_some_and(char::is_alphabetic) && !text.starts_with("/dev/") && !text.starts_with("/proc/")
    };
    strings(code).map(|(text, _)| text).filter(is_a_path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_input_and_an_absolute_path_are_found() {
        assert_eq!(
            input_file("freopen(\"k.out\", \"w\", stdout);\nfreopen(\"k.in\", \"r\", stdin);"),
            Some(("k.in", true))
        );
        assert_eq!(input_file("open('./input.txt')"), Some(("./input.txt", false)));
        assert_eq!(input_file("print('see notes.txt')"), None);
        assert_eq!(Vec::from_iter(absolute_paths("a('/dev/stdin', '/', \"/tmp/log\", 'x/y')")), ["/tmp/log"]);
    }
}
