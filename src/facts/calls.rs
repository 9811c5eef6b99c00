//! Which functions of a source fill its tables, and in which order the program calls them.

use super::names;
use super::outline::{Function, Global, Outline};
use super::words::identifiers;
use std::collections::{BTreeSet, HashMap};

/// A function that uses one of these waits for its user, and so is no initialiser.
const INPUT_WORDS: [&str; 6] = ["input", "stdin", "argv", "readline", "prompt", "document"];

/// The functions at `waiting` and all their `callees`, each once, in the order in which they would be called.
pub(super) fn depth_first(mut waiting: Vec<usize>, callees: &dyn Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let (mut seen, mut order) = (BTreeSet::new(), Vec::new());
    waiting.reverse();
    while let Some(at) = waiting.pop() {
        if seen.insert(at) {
            order.push(at);
            waiting.extend(callees(at).into_iter().rev());
        }
    }
    order
}

/// Who calls whom in a source, as far as names tell. A function is known by its place in the outline.
pub struct Calls<'a> {
    outline: &'a Outline,
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Calls<'a> {
    pub fn of(outline: &'a Outline) -> Self {
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (at, function) in outline.functions.iter().enumerate() {
            by_name.entry(&function.name).or_default().push(at);
        }
        Self { outline, by_name }
    }

    fn function(&self, at: usize) -> &'a Function {
        &self.outline.functions[at]
    }

    /// The functions that `words` name, in order. Of several with one name, those whose scope is named too.
    fn named_in(&self, words: &str) -> Vec<usize> {
        let is_in_scope = |at: &usize| {
            self.function(*at)
                .scopes
                .last()
                .is_some_and(|scope| identifiers(words).any(|it| it == scope.name))
        };
        let meant = |places: &Vec<usize>| {
            let qualified: Vec<usize> = places.iter().copied().filter(is_in_scope).collect();
            if qualified.is_empty() { places.clone() } else { qualified }
        };
        identifiers(words).filter_map(|word| self.by_name.get(word)).flat_map(meant).collect()
    }

    /// The functions that code with these `words` comes to call, in order. Those that it `stops_at` are not entered.
    fn walk(&self, words: &str, stops_at: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let callees =
            |at: usize| if stops_at(at) { Vec::new() } else { self.named_in(&self.function(at).words) };
        depth_first(self.named_in(words), &callees)
    }

    /// The functions that code with these `words` comes to call.
    pub fn reached(&self, words: &str) -> Vec<&'a Function> {
        self.walk(words, &|_| false).into_iter().map(|at| self.function(at)).collect()
    }

    /// The function at `at`, and all that it comes to call.
    pub fn with_callees(&self, at: usize) -> Vec<&'a Function> {
        [vec![self.function(at)], self.reached(&self.function(at).words)].concat()
    }

    /// What has run before any call of ours: the makers of globals, and what those call.
    pub fn run_at_load(&self) -> Vec<&'a Function> {
        let Outline { globals, constructors, functions, is_loaded, .. } = self.outline;
        if *is_loaded {
            // What has run shows in the values themselves.
            return Vec::new();
        }
        let is_made = |class: &str| {
            let mut outermost =
                globals.iter().filter(|it| it.owner().is_none() || it.kind.contains("static"));
            outermost.any(|it| identifiers(&it.kind).any(|word| word == class))
        };
        let blocks = constructors.iter().filter(|it| it.name.is_empty() || is_made(&it.name));
        let marked = functions.iter().filter(|it| it.result.contains("(constructor"));
        let first: Vec<&Function> = blocks.chain(marked).collect();
        let words: Vec<&str> =
            first.iter().map(|it| &*it.words).chain(globals.iter().map(|it| &*it.words)).collect();
        [first, self.reached(&words.join(" "))].concat()
    }

    /// The initialisers to call, each once. In place of one that cannot be called come those that it calls.
    pub fn initialisers(&self, can_call: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let all: BTreeSet<usize> =
            (0..self.outline.functions.len()).filter(|&at| self.is_initialiser(at)).collect();
        if all.is_empty() {
            return Vec::new();
        }
        let is_callable = |at: usize| all.contains(&at) && can_call(at);
        let calls = |caller: usize, callee: usize| {
            caller != callee && self.walk(&self.function(caller).words, &|_| false).contains(&callee)
        };
        let first_called = |words: &str| -> Vec<usize> {
            self.walk(words, &is_callable).into_iter().filter(|&at| is_callable(at)).collect()
        };
        let main = self.outline.functions.iter().find(|function| function.name == "main");
        let mut order = main.map(|main| first_called(&main.words)).unwrap_or_default();
        if order.is_empty() {
            let roots = all.iter().copied().filter(|&at| !all.iter().any(|&other| calls(other, at)));
            for root in self.in_order_of_need(roots.collect()) {
                order.extend(if can_call(root) {
                    vec![root]
                } else {
                    first_called(&self.function(root).words)
                });
            }
        }
        let at_load = self.run_at_load();
        let mut chosen: Vec<usize> = Vec::new();
        for &at in &order {
            let function = self.function(at);
            let has_run = at_load.iter().any(|it| std::ptr::eq(*it, function)) || chosen.contains(&at);
            let is_left = self.is_called_on_demand(at) && !main.is_some_and(|main| main.uses(&function.name));
            if !has_run && !is_left && !chosen.iter().any(|&earlier| calls(earlier, at)) {
                chosen.push(at);
            }
        }
        chosen
    }

    pub fn is_initialiser(&self, at: usize) -> bool {
        let (function, is_loaded) = (self.function(at), self.outline.is_loaded);
        let sets_up = names::sets_up(&function.name);
        let may_fill = sets_up || names::makes(&function.name) || names::attacker(&function.name).is_some();
        if !may_fill || !function.parameters.is_empty() || function.lambda.is_some() {
            return false;
        }
        // Compiled code may fill its tables through pointers or in other files, so its name is enough.
        if sets_up && !is_loaded {
            return true;
        }
        let functions = self.with_callees(at);
        let is_filled = |it: &&Global| functions.iter().any(|filler| filler.assigns(&it.name));
        let mut filled = self.outline.globals.iter().filter(is_filled);
        filled.any(|it| !(is_loaded && it.has_value) && self.serves_a_leaper(it))
            && !functions.iter().any(|function| INPUT_WORDS.iter().any(|word| function.uses(word)))
    }

    /// Whether `global` is a leaper's table, or is used by a function that gives or fills one.
    fn serves_a_leaper(&self, global: &Global) -> bool {
        let is_a_table = |name: &str| names::attacker_of_table(name, "").is_some();
        let is_for_a_leaper = |at: &usize| {
            let function = self.function(*at);
            names::names_a_leaper(&function.name) || function.assigned.iter().any(|it| is_a_table(it))
        };
        let users = (0..self.outline.functions.len()).filter(is_for_a_leaper);
        is_a_table(&global.name) || users.flat_map(|at| self.with_callees(at)).any(|it| it.uses(&global.name))
    }

    /// Whether the code that needs it calls it: a function that reads what it fills, or its class's constructor.
    fn is_called_on_demand(&self, at: usize) -> bool {
        let (initialiser, filled) = (self.function(at), self.filled_by(at));
        let reads = |it: &&Function| {
            !it.parameters.is_empty() && it.name != "main" && filled.iter().any(|global| it.uses(global))
        };
        let is_its_own = |it: &&Function| !initialiser.is_static && initialiser.owner() == Some(&it.name);
        let callers = self.outline.functions.iter().filter(reads).filter(|it| !names::sets_up(&it.name));
        callers
            .chain(self.outline.constructors.iter().filter(is_its_own))
            .any(|it| it.uses(&initialiser.name))
    }

    /// The globals that the function at `at` or its callees assign.
    pub fn filled_by(&self, at: usize) -> Vec<&'a str> {
        let (functions, globals) =
            (self.with_callees(at), self.outline.globals.iter().map(|it| it.name.as_str()));
        globals.filter(|global| functions.iter().any(|it| it.assigns(global))).collect()
    }

    /// With no program to give their order, each of `roots` comes after those that fill what it reads.
    fn in_order_of_need(&self, mut roots: Vec<usize>) -> Vec<usize> {
        let filled: HashMap<usize, Vec<&str>> = roots.iter().map(|&at| (at, self.filled_by(at))).collect();
        let needs = |reader: usize, filler: usize| {
            let is_read = |global: &&str| self.with_callees(reader).iter().any(|it| it.uses(global));
            filled[&filler].iter().any(|global| !filled[&reader].contains(global) && is_read(global))
        };
        let mut order = Vec::new();
        while !roots.is_empty() {
            let ready = roots.iter().position(|&one| !roots.iter().any(|&other| needs(one, other)));
            order.push(roots.remove(ready.unwrap_or(0)));
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The initialisers of `source`, where one with `far` in its name cannot be called.
    fn called(source: &str) -> String {
        let outline = Outline::of(&format!("U64 bit[64], knight_attacks[64]; {source}"));
        let name = |at: usize| outline.functions[at].name.as_str();
        let order = Calls::of(&outline).initialisers(&|at| !name(at).contains("far"));
        order.into_iter().map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn initialisers_are_called_as_the_program_calls_them() {
        let both = "void init_n() { knight_attacks[0] = bit[9]; } void init_b() { bit[9] = 1; }";
        for (more, expected) in [
            ("", "init_b init_n"),
            ("void init() { init_n(); init_b(); }", "init"),
            ("int main() { init_n(); init_b(); }", "init_n init_b"),
            (
                "void init_old() {} void start() { init_b(); } int main() { start(); init_n(); }",
                "init_b init_n",
            ),
            ("void init_far() { init_n(); init_b(); }", "init_n init_b"),
            ("int done = (init_b(), 1);", "init_n"),
            ("struct S { S() { init_b(); init_n(); } } s;", ""),
            ("U64 get(int s) { if (!ready++) init_n(); return knight_attacks[s]; }", "init_b"),
            (
                "void build_all() { init_b(); init_n(); } void build_book() {} void test_init() {}",
                "build_all",
            ),
        ] {
            assert_eq!(called(&format!("{both} {more}")), expected, "{more}");
        }
    }
}
