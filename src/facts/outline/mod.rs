//! The functions and the globals of a source in C, C++, Rust or Java.
//!
//! This finds names and parameters, and judges nothing: what it gets wrong fails to compile and is left out.

mod globals;
mod items;
mod lambda;
mod lexer;
mod parameters;
mod reader;

pub use globals::Global;
pub use items::removable;
pub use parameters::Parameter;

use std::ops::Range;

#[derive(Debug, Default)]
pub struct Outline {
    /// In the order of the source, `main` included.
    pub functions: Vec<Function>,
    /// The variables and constants outside all functions, members of classes included.
    pub globals: Vec<Global>,
    /// The constructors, and Java's blocks that initialise a class, which have no name.
    pub constructors: Vec<Function>,
    /// The types that the source defines.
    pub classes: Vec<Class>,
    /// The names that it gives to types, each with its whole declaration but for that name.
    pub aliases: Vec<(String, String)>,
    /// Where `package ...;` stands.
    pub package: Option<Range<usize>>,
    /// Where the imports at the top end.
    pub imports_end: usize,
    /// Whether it is of a script that has loaded, so that a global without a value is known to be still blank.
    pub is_loaded: bool,
}

#[derive(Debug, Default)]
pub struct Class {
    pub name: String,
    pub scopes: Vec<Enclosure>,
    pub is_public: bool,
    /// The name of its field, if it is a Rust struct of one.
    pub only_field: Option<String>,
    /// Its variants, if it is an enum whose variants hold nothing.
    pub variants: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Enclosure {
    pub name: String,
    pub is_namespace: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    /// Empty for a bare lambda.
    pub name: String,
    /// What it stands in or is qualified by, outermost first.
    pub scopes: Vec<Enclosure>,
    pub is_static: bool,
    pub parameters: Vec<Parameter>,
    /// Its declaration, without any qualifier.
    pub header: String,
    /// The type that it returns, with any words such as `static`.
    pub result: String,
    /// Each name that its body uses, once, in the order of first use.
    pub words: String,
    /// Those of them that it gives a value, or adds to.
    pub assigned: Vec<String>,
    pub lambda: Option<Lambda>,
    /// Where it stands in the source.
    pub span: Range<usize>,
    /// Where its body stands, with the braces. It is empty for a lambda.
    pub body: Range<usize>,
}

/// Places in the source.
#[derive(Clone, Debug)]
pub struct Lambda {
    /// With any `let f =` and semicolon.
    pub statement: Range<usize>,
    pub body: Range<usize>,
}

impl Outline {
    pub fn of(source: &str) -> Self {
        let mut outline = Self::default();
        outline.read_block(&lexer::tokens(source), &[]);
        outline
    }

    /// Adds the globals that another file, which has this `text`, defines and that this source fills.
    pub fn adopt_globals_of(&mut self, text: &str) {
        for global in Self::of(text).globals {
            let is_filled_here = self.functions.iter().any(|function| function.assigns(&global.name));
            if is_filled_here
                && global.owner().is_none()
                && self.globals.iter().all(|it| it.name != global.name)
            {
                self.globals.push(global);
            }
        }
    }

    pub fn defines(&self, class: &str) -> bool {
        self.classes.iter().any(|known| known.name == class)
    }
}

impl Function {
    /// The class that it belongs to, or whatever else qualifies its name.
    pub fn owner(&self) -> Option<&str> {
        self.scopes.last().filter(|scope| !scope.is_namespace).map(|scope| scope.name.as_str())
    }

    pub fn uses(&self, name: &str) -> bool {
        self.words.split(' ').any(|word| word == name)
    }

    pub fn assigns(&self, name: &str) -> bool {
        self.assigned.iter().any(|assigned| assigned == name)
    }

    pub fn least_arguments(&self) -> usize {
        self.parameters.iter().take_while(|parameter| !parameter.is_optional).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each function as `scope/name(declaration;...)`, with `?` after an untyped parameter.
    fn listed(source: &str) -> Vec<String> {
        let parameter = |it: &Parameter| {
            let text = format!("{}{}{}{}", it.before, it.name, it.after, if it.is_typed { "" } else { "?" });
            text.replace(' ', "")
        };
        let function = |it: &Function| {
            let scopes: String = it.scopes.iter().map(|scope| format!("{}/", scope.name)).collect();
            let parameters: Vec<String> = it.parameters.iter().map(parameter).collect();
            format!("{scopes}{}({})", it.name, parameters.join(";"))
        };
        Outline::of(source).functions.iter().map(function).collect()
    }

    #[test]
    fn old_style_parameters_get_their_types() {
        let source = "i,j;g(int);f(a,n,b)char*a,**b;{i='}'+g(n);}";
        assert_eq!(listed(source), ["f(char*a;intn;char**b)"]);
        let function = &Outline::of(source).functions[0];
        assert_eq!((function.least_arguments(), function.words.as_str()), (1, "i g n"));
    }

    #[test]
    fn methods_are_found_in_their_scopes() {
        let source = "#define F(x) {\nnamespace a { class S : B { S() : x(1) {} public:\n\
                      int f(map<int,int>& m, int (&b)[8], int n = 8) const { /* } */ } }; }\nint T::g(void) {}";
        assert_eq!(listed(source), ["a/S/f(map<int,int>&m;int(&b)[8];intn)", "T/g()"]);
        let source = "#[inline] pub(crate) fn f<'a>(b: &'a str) -> [u8; 2] {} impl S { fn g(self) {} }";
        assert_eq!(listed(source), ["f(b:&'astr)", "S/g(self?)"]);
        let source = "class A { @B(1) int f(int p[]) throws E, F {} int[] x = {g(1)}; }";
        assert_eq!(listed(source), ["A/f(intp[])"]);
    }

    #[test]
    fn globals_are_found_with_their_types_and_what_assigns_them() {
        let source = "extern U64 e[64]; U64 a[64], b[2][N] = {0}; int g(int); namespace n { array<U64, 64> c{1, 2}; }\n\
                      static mut D: [u64; 64] = [0; 64]; class J { static long[] f = new long[64]; static { f[0] |= a[1]; } }\n\
                      auto h = [] { return 1; }(); void fill() { b[0][1] = c[2] == 3; n::c[0].push_back(a[0] <= 1); }";
        let outline = Outline::of(source);
        let shown = |it: &Global| format!("{} {}", it.name, it.kind.replace(' ', ""));
        let globals: Vec<String> = outline.globals.iter().map(shown).collect();
        let expected =
            ["a U64[64]", "b U64[2][N]", "c array<U64,64>", "D [u64;64]", "f staticlong[]", "h auto"];
        assert_eq!(globals, expected);
        let with_values = outline.globals.iter().filter(|it| it.has_value).map(|it| &it.name);
        assert_eq!(with_values.collect::<Vec<_>>(), ["c", "h"]);
        assert_eq!(outline.constructors[0].assigned, ["f"]);
        assert_eq!(outline.functions[0].assigned, ["b", "c"]);
    }

    #[test]
    fn lambdas_are_found_bare_or_named() {
        assert_eq!(listed("import a.*;\nx->y->x+y"), ["(x?;y?)"]);
        assert_eq!(listed("let f=|mut b,c:u8|b|c;"), ["f(mutb?;c:u8)"]);
        assert_eq!(listed("#include <a>\n[](auto&b,int n){return 1;}"), ["(auto&b?;intn)"]);
    }

    #[test]
    fn a_source_cut_anywhere_is_read_without_a_panic() {
        let source =
            "package é;fn f<T>(a:T){}struct A(u8);class B{int C::g(a,b)int a;{'\\''}};x=|a|[](b)->{\"";
        for (at, _) in source.char_indices() {
            Outline::of(&source[..at]);
            Outline::of(&source[at..]);
        }
        assert!(Outline::of(&"mod a{".repeat(50_000)).functions.is_empty());
    }
}
