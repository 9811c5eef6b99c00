//! Walking the statements of a file, a class or a namespace.

use super::globals::{assigned_in, declared, qualified};
use super::lexer::{Token, has_word, inside, names_in, outermost, place_of, spelled, text_at};
use super::parameters::{is_old_style, old_style, parameters, split};
use super::{Class, Enclosure, Function, Global, Lambda, Outline, lambda};

const DEEPEST_SCOPE: usize = 16;
/// How far a body may stand from its parameters, so that no source takes quadratic time.
const LONGEST_TRAILER: usize = 200;
const CLASS_WORDS: [&str; 6] = ["class", "struct", "interface", "enum", "record", "impl"];
/// Words that take parentheses in a header, and name no function.
const ATTRIBUTE_WORDS: [&str; 8] =
    ["__attribute__", "__declspec", "alignas", "decltype", "noexcept", "throw", "pub", "Fn"];

impl Outline {
    pub(super) fn read_block(&mut self, mut tokens: &[Token], scopes: &[Enclosure]) {
        while !tokens.is_empty() && scopes.len() <= DEEPEST_SCOPE {
            let length = self.read_statement(tokens, scopes);
            tokens = tokens.get(length..).unwrap_or_default();
        }
    }

    /// Reads the statement that `tokens` start with, and gives its length.
    fn read_statement(&mut self, tokens: &[Token], scopes: &[Enclosure]) -> usize {
        if lambda::head(tokens).is_some() || matches!(tokens[0].text, "import" | "use" | "package") {
            return self.read_to_semicolon(tokens, 0, scopes);
        }
        self.aliases.extend(alias(tokens));
        for (at, token) in outermost(tokens) {
            match token.text {
                ";" => {
                    self.globals.extend(declared(&tokens[..at], scopes));
                    return at + 1;
                }
                ":" if at == 1 && matches!(tokens[0].text, "public" | "private" | "protected") => return 2,
                "=" if !has_word(&tokens[..at], "template") && !has_word(&tokens[..at], "operator") => {
                    return self.read_to_semicolon(tokens, at + 1, scopes);
                }
                "(" => {
                    if let Some(length) = self.read_function(tokens, at, scopes) {
                        return length;
                    }
                }
                "{" => {
                    let (header, body, end) = (&tokens[..at], inside(tokens, at), at + token.reach + 1);
                    if spelled(header) == "static" {
                        let (words, assigned) = (names_in(body), assigned_in(body));
                        self.constructors.push(Function { words, assigned, ..Function::default() });
                    } else if !header.iter().any(|token| is_container_word(token.text)) {
                        self.globals.extend(declared(&tokens[..end.min(tokens.len())], scopes));
                    } else if text_at(tokens, end + 1) == ";" && !has_word(header, "typedef") {
                        // As in `struct Tables { ... } tables;`.
                        let (name, kind) = (text_at(tokens, end).into(), spelled(header));
                        self.globals.push(Global {
                            name,
                            kind,
                            scopes: scopes.to_vec(),
                            ..Global::default()
                        });
                    }
                    self.read_container(header, body, scopes);
                    return end;
                }
                _ => {}
            }
            if token.text == "struct" && matches!(text_at(tokens, at + 2), "(" | ";") {
                let fields = inside(tokens, at + 2);
                let class = self.add_class(text_at(tokens, at + 1), &tokens[..at], scopes);
                class.only_field = (parameters(fields).len() == 1).then(|| "0".into());
            }
            if at > LONGEST_TRAILER {
                return at + token.reach + 1;
            }
        }
        tokens.len()
    }

    /// An import, a variable or a lambda. Any value starts at `value`.
    fn read_to_semicolon(&mut self, tokens: &[Token], value: usize, scopes: &[Enclosure]) -> usize {
        let end = place_of(tokens, ";").unwrap_or(tokens.len());
        let statement = tokens[0].start..tokens[end.min(tokens.len() - 1)].end();
        let expression = tokens.get(value..end).unwrap_or_default();
        if tokens[0].text == "package" {
            self.package = Some(statement);
        } else if tokens[0].text == "import" {
            self.imports_end = statement.end;
        } else if let Some(head) = lambda::head(expression).filter(|_| !is_called_at_once(expression)) {
            let body = &expression[head.length..];
            let mut declared = tokens[..value].iter().take_while(|token| token.text != ":");
            self.functions.push(Function {
                name: declared.by_ref().filter(|it| it.is_name()).last().map_or("", |it| it.text).into(),
                scopes: scopes.to_vec(),
                parameters: head.parameters,
                words: names_in(body),
                lambda: Some(Lambda { statement, body: body[0].start..body[body.len() - 1].end() }),
                ..Function::default()
            });
        } else if value > 0 {
            self.globals.extend(declared(&tokens[..end], scopes));
        }
        end + 1
    }

    /// The length of the definition whose parameters open at `opening`, if it is one.
    fn read_function(&mut self, tokens: &[Token], opening: usize, scopes: &[Enclosure]) -> Option<usize> {
        let header = &tokens[..opening];
        let keyword = place_of(header, "fn");
        let name_at = keyword.map_or(opening.checked_sub(1), |at| Some(at + 1))?;
        let name = header.get(name_at).filter(|it| it.is_name() && !ATTRIBUTE_WORDS.contains(&it.text))?.text;
        if matches!(text_at(header, name_at.wrapping_sub(1)), "@" | "record" | "struct" | "~") {
            return None;
        }
        let list = inside(tokens, opening);
        let closed = opening + tokens[opening].reach + 1;
        let body_at = closed + body_place(tokens.get(closed..)?, is_old_style(list))?;

        let (scopes, qualified_at) = qualified(header, name_at, scopes, false);
        let function = Function {
            name: name.into(),
            scopes,
            is_static: has_word(header, "static"),
            parameters: if is_old_style(list) {
                old_style(list, &tokens[closed..body_at])
            } else {
                parameters(list)
            },
            header: format!("{} {}", spelled(&header[..qualified_at]), spelled(&tokens[name_at..closed])),
            result: spelled(if keyword.is_some() {
                &tokens[closed..body_at]
            } else {
                &header[..qualified_at]
            }),
            words: names_in(inside(tokens, body_at)),
            assigned: assigned_in(inside(tokens, body_at)),
            lambda: None,
            body: tokens[body_at].start..tokens.get(body_at + tokens[body_at].reach)?.end(),
            span: tokens[0].start..tokens.get(body_at + tokens[body_at].reach)?.end(),
        };
        if function.owner() == Some(name) {
            self.constructors.push(function);
        } else if !has_word(header, "operator") {
            self.functions.push(function);
        }
        Some(body_at + tokens[body_at].reach + 1)
    }

    fn read_container(&mut self, header: &[Token], body: &[Token], scopes: &[Enclosure]) {
        // Tests, and the methods of traits, are never what is to be checked.
        if has_word(header, "for") || spelled(header).contains("cfg(test)") {
            return;
        }
        let Some((at, keyword)) = outermost(header).filter(|(_, token)| is_container_word(token.text)).last()
        else {
            return;
        };
        let mut inner = scopes.to_vec();
        if CLASS_WORDS.contains(&keyword.text) {
            let Some(name) = header.get(at + 1).filter(|token| token.is_name()) else { return };
            if keyword.text != "impl" {
                let class = self.add_class(name.text, header, scopes);
                match keyword.text {
                    "struct" => class.only_field = only_field(body),
                    "enum" => class.variants = plain_variants(body),
                    _ => {}
                }
            }
            inner.push(Enclosure { name: name.text.into(), is_namespace: false });
        } else {
            // An unnamed one still counts towards the depth.
            inner.push(Enclosure {
                name: if keyword.text == "extern" { String::new() } else { spelled(&header[at + 1..]) },
                is_namespace: true,
            });
        }
        self.read_block(body, &inner);
    }

    fn add_class(&mut self, name: &str, header: &[Token], scopes: &[Enclosure]) -> &mut Class {
        let is_public = has_word(header, "public");
        let at = self.classes.len();
        self.classes.push(Class {
            name: name.into(),
            scopes: scopes.to_vec(),
            is_public,
            ..Class::default()
        });
        &mut self.classes[at]
    }
}

/// The name and the type that `tokens` begin by declaring, as in `typedef U64 Table[64];` or `using Table = ...;`.
fn alias(tokens: &[Token]) -> Option<(String, String)> {
    let tokens = &tokens[usize::from(tokens[0].text == "pub")..];
    let words = outermost(tokens).take(LONGEST_TRAILER).take_while(|(_, it)| it.text != ";");
    let (at, name) = match text_at(tokens, 0) {
        "typedef" => words.filter(|(_, it)| it.is_name()).last().filter(|(at, _)| *at > 0)?,
        "using" | "type" if text_at(tokens, 2) == "=" => (1, tokens[1]),
        _ => return None,
    };
    let end = place_of(tokens, ";")?;
    Some((name.text.into(), format!("{} {}", spelled(&tokens[1..at]), spelled(tokens.get(at + 1..end)?))))
}

fn is_container_word(word: &str) -> bool {
    CLASS_WORDS.contains(&word) || matches!(word, "namespace" | "mod" | "extern")
}

/// Whether `expression` is a C++ lambda with a call after it, and so the value that the lambda gives.
fn is_called_at_once(expression: &[Token]) -> bool {
    matches!(expression, [first, .., body, opening, _] if [first.text, body.text, opening.text] == ["[", "}", "("])
}

/// Where the body opens in what follows a list of parameters, if there is one.
fn body_place(trailer: &[Token], is_old_style: bool) -> Option<usize> {
    let initialises_members = text_at(trailer, 0) == ":";
    let mut has_declarations = false;
    let mut previous: Option<Token> = None;
    for (at, token) in outermost(trailer).take(LONGEST_TRAILER) {
        let follows_name = previous.is_some_and(|it| it.is_name() && !ATTRIBUTE_WORDS.contains(&it.text));
        match token.text {
            "{" if initialises_members && follows_name => {}
            "{" => return (!has_declarations || previous?.text == ";").then_some(at),
            ";" if is_old_style && at > 0 => has_declarations = true,
            ";" => return None,
            "(" if follows_name && !initialises_members && !is_old_style => return None,
            _ => {}
        }
        previous = Some(token);
    }
    None
}

/// The name of the field in the `body` of a Rust struct, if it has only one and that is an integer.
fn only_field(body: &[Token]) -> Option<String> {
    let [field] = split(body, ",")[..] else { return None };
    let [.., name, colon, kind] = field else { return None };
    let is_an_integer = matches!(kind.text, "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i32" | "i64");
    (colon.text == ":" && is_an_integer).then(|| name.text.into())
}

/// The variants in the `body` of an enum, unless any of them holds a value.
fn plain_variants(body: &[Token]) -> Vec<String> {
    let name = |variant: &[Token]| {
        let (at, name) = outermost(variant).find(|(_, token)| token.is_name())?;
        matches!(text_at(variant, at + 1), "" | "=").then(|| name.text.to_owned())
    };
    split(body, ",").into_iter().map(name).collect::<Option<_>>().unwrap_or_default()
}
