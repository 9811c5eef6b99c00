//! Values as text, for a program to read or for a person.

use super::Value;
use crate::text::json;

/// A way to write values down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Without brackets or quotes. This text stands between the items of a list, and each inner list has its
    /// own line.
    Parted(&'static str),
    Json,
    /// As Python prints it.
    Python,
}

impl Spelling {
    /// `values`, one a line, without a final newline.
    pub fn lines(self, values: &[Value]) -> String {
        self.joined(values, "\n")
    }

    /// `values` with `gap` between them.
    pub fn joined(self, values: &[Value], gap: &str) -> String {
        values.iter().map(|value| self.spell(value)).collect::<Vec<String>>().join(gap)
    }

    pub fn spell(self, value: &Value) -> String {
        match (self, value) {
            (_, Value::Number(number) | Value::Big(number)) => number.to_string(),
            (Self::Python, Value::Bool(truth)) => if *truth { "True" } else { "False" }.into(),
            (_, Value::Bool(truth)) => truth.to_string(),
            (_, Value::Null) => "null".into(),
            (Self::Parted(_), Value::Text(text)) => text.clone(),
            (_, Value::Text(text)) => json(text),
            (Self::Parted(gap), Value::List(items) | Value::Typed(_, items)) => {
                let is_nested = items.first().is_some_and(|item| item.items().is_some());
                self.joined(items, if is_nested { "\n" } else { gap })
            }
            (Self::Python, Value::Typed("tuple", items)) => format!("({})", self.joined(items, ",")),
            (Self::Python, Value::Typed("complex", parts)) => format!("{}j", self.joined(parts, "+")),
            (Self::Python, Value::Typed(name, items)) => format!("{name}([{}])", self.joined(items, ",")),
            (_, Value::List(items) | Value::Typed(_, items)) => format!("[{}]", self.joined(items, ",")),
            (_, Value::Record(fields)) => {
                let field = |(key, value): &(&str, Value)| format!("\"{key}\":{}", Self::Json.spell(value));
                format!("{{{}}}", fields.iter().map(field).collect::<Vec<String>>().join(","))
            }
        }
    }
}
