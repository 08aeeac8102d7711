//! The grammar, from a whole file down to its characters. `_` is space and comments within a line,
//! and `__` may also pass line ends.

use std::borrow::Cow;

use super::name;
use super::state::State;
use crate::FileFault;
use crate::read::key::Key;
use crate::read::label::Label;
use crate::read::node::{Entry, Node, Parsed, Shape};

/// The most characters of a key, a title or the name of a type.
const MAX_HEAD: usize = 200;
/// The most lines of titles and imports.
const MAX_TITLES: usize = 100;
const A_STATEMENT: &str = "a key and its value, such as size = 100";

pub(super) fn parse(text: &str) -> Parsed<Node<'_>> {
    let state = State::new(text);
    let root = source::file(text, &state).ok().flatten();
    let root = root.ok_or_else(|| state.expected(A_STATEMENT, text.len()));
    state.fault.into_inner().map_or(root, Err)
}

peg::parser!(grammar source(state: &State<'_>) for str {
    #[no_eof]
    pub rule file() -> Option<Node<'input>>
        = (__ title()*<,{MAX_TITLES}> root:root() ";"? __ end("the end of the file") { root })?
    rule title() = line:$([^'\n']*<1,{MAX_HEAD}>) when(name::is_title(line)) __
    rule root() -> Node<'input>
        = &dash() list:block() { list }
        / (&literal() / &(callee() "([") / "export default ") value:value() { value }
        / &[_] at:here() entries:statement(0)* sections:section()* end(A_STATEMENT)
          { Shape::Table(entries.into_iter().chain(sections).collect()).at(at) }

    // Outside brackets: sections, assignments and indented blocks.

    rule section() -> Entry<'input>
        = at:here() path:header(1) __ table:table() { name::entry(&path, at, table.at(at), false) }
        / at:here() path:header(2) __ table:table()
          { name::entry(&path, at, Shape::List(vec![table.at(at)]).at(at), true) }
    rule table() -> Shape<'input> = entries:nested(<statement(0)*>) { Shape::Table(entries) }
    rule header(brackets: usize) -> Vec<&'input str>
        = "["*<{brackets}> &([' ' | '"' | '\'']* (letter() / "_"))
          text:$([c if !",[](:#\n".contains(c)]*<,{MAX_HEAD}>) "]"*<{brackets},>
          blank()* &("#" / "\n" / ![_]) {? name::path(text).ok_or("a section") }

    rule statement(least: usize) -> Entry<'input>
        = column:column() when(column >= least) !dash() !bracket() at:here()
          text:$([^':' | '=' | '\n']*<,{MAX_HEAD}>) path:({? name::variable(text).ok_or("a key") })
          annotation(text)? mark:[':' | '='] ">"? value:nested(<assigned(column, mark)>) ending()
          { name::entry(&path, at, value, false) }
    // The type in `snakes: dict[int, int] = ...`. A name may be any text.
    rule annotation(key: &str)
        = ":" blank()* &(letter() / "&") text:$([^'=' | '\n']*<,{MAX_HEAD}>) &"="
          when(text.ends_with(' ') && Key::of(key) != Some(Key::NAME))
    rule assigned(outer: usize, mark: char) -> Node<'input>
        = (_ !"\n" / __ &literal()) value:value() { value }
        / when(mark == '=') at:here() __ { Node::text("", at) }
        / __ (inside(outer) / expected("an indented block")) block:block() { block }
    rule inside(outer: usize)
        = column:column() (when(column > outer) / when(column == outer) &dash())
    // A block has already moved on to the next line.
    rule ending()
        = at:here() when(state.text[..at].trim_end_matches([' ', '\t']).ends_with('\n')) __
        / _ ([';' | ',' | '\n'] / end("the end of the line")) __

    rule block() -> Node<'input>
        = at:here() column:column() items:dashed(column)+ { Shape::List(items).at(at) }
        / at:here() column:column() entries:statement(column)+ { Shape::Table(entries).at(at) }
        / value:value() ending() { value }
    rule dashed(wanted: usize) -> Node<'input>
        = column:column() when(column == wanted) dash() __ item:nested(<block()>) { item }
    rule dash() = "-" &[' ' | '\n']
    // The width of the space and dashes before this place.
    rule column() -> usize
        = at:here() { at - state.text[..at].trim_end_matches([' ', '\t', '-']).len() }

    // Several values in brackets, one after another, make a list.
    rule value() -> Node<'input>
        = at:here() text:string() { Node::text(text, at) }
        / at:here() first:brackets() more:(comma()? __ &literal() it:nested(<brackets()>) { it })*
          (comma()? __ ![_])?
          { if more.is_empty() { first } else { Shape::List(joined(first, more)).at(at) } }
        / at:here() text:$((!" //" [^'\n' | ';' | '#'])*)
          { bare(text.trim_end().trim_end_matches(',')).at(at) }
    rule literal() = !header(1) !header(2) bracket()

    // Inside brackets, of which any kind may hold items, or keys with values.

    rule brackets() -> Node<'input>
        = at:here() open:$(bracket()) shape:contents(open, at) { shape.at(at) }
        / at:here() callee:callee() open_at:here() open:$(bracket()) shape:contents(open, open_at)
          { name::call(callee, open, shape.at(at)) }
    rule bracket() = ['(' | '[' | '{']
    // As in `new Snake(`, `Snake {`, `vec![` and `int[][]{`.
    rule callee() -> &'input str
        = &letter() new:"new "?
          name:$((alphanumeric() / ['_' | '.' | '!' | '<' | '>'] / "::" / "[]")*<,{MAX_HEAD}>)
          (" " (when(new.is_some()) / &"{" when(Label::of(name).and_then(|it| it.kind).is_some())))?
          &(['(' | '{'] / "[" when(name.ends_with('!'))) { name }
    rule contents(open: &str, at: usize) -> Shape<'input>
        = __ shape:shape(open) __
          (closing(open) / unclosed(open, at) / expected(&format!("a comma or {}", closer(open))))
          { shape }
    rule shape(open: &str) -> Shape<'input>
        = &(key() __ pairing()) entries:separated(<entry()>, true) { Shape::Table(entries) }
        / items:separated(<nested(<item()>)>, false)
          (__ at:here() pairing() fail(at, "a key cannot stand here"))? { Shape::List(items) }
        / { if open == "{" { Shape::Table(Vec::new()) } else { Shape::List(Vec::new()) } }
    // Commas may be left out, as NumPy does, but only all of them.
    rule separated<T>(one: rule<T>, needs_lines: bool) -> Vec<T>
        = !last() first:one()
          more:((comma() !last() it:one() { it })+
              / ((_ "\n" / when(!needs_lines)) __ !last() !"," it:one() { it })*)
          (comma() (last() / expected("commas between all the items or none")))?
          { joined(first, more) }
    rule last() = &[')' | ']' | '}'] / ![_]
    rule comma() = __ "," __
    rule entry() -> Entry<'input>
        = at:here() (&key() / expected("a key")) key:nested(<key()>) __
          (pairing() / expected("a colon and a value")) __ value:nested(<item()>)
          { Entry::new(key, at, value) }
    rule pairing() = "=>" / "->" / ['→' | ':' | '=']
    rule key() -> Cow<'input, str>
        = string()
        / !callee() word:word() when(!matches!(bare(word), Shape::Null)) { word.into() }
    rule item() -> Node<'input>
        = at:here() text:string() { Node::text(text, at) }
        / brackets()
        / at:here() word:$(word() / expected("a value")) { bare(word).at(at) }
    rule word() -> &'input str
        = $((!("->" / "//" / "/*") [c if !c.is_whitespace() && !",:;=#()[]{}→\"".contains(c)])+)

    // Strings, space and comments.

    rule string() -> Cow<'input, str>
        = at:here() open:$("\"\"\"" / "'''" / ['"' | '\'' | '“' | '„' | '‘'])
          (when(is_triple(open)) "\n")? text:characters(open)
          (closing(open) / fail(at, &format!("this {open} is never closed"))) { text }
    rule characters(open: &str) -> Cow<'input, str>
        = text:$((!"\\" character(open))*) !"\\" { text.into() }
        / characters:character(open)* { characters.into_iter().flatten().collect() }
    rule character(open: &str) -> Option<char>
        = "\\" when(open.starts_with('"')) c:escape() { c }
        // In single quotes TOML has no escapes, but Python's `'it\'s'` can be told apart.
        / "\\'" when(open == "'") &alphanumeric() { Some('\'') }
        // Of four quotes in a row, the last three close the string.
        / !(closing(open) !(when(is_triple(open)) [c if open.starts_with(c)]))
          c:[c if c != '\n' || is_triple(open)] { Some(c) }
    // As in JSON: one letter, four digits after a `u`, or a surrogate pair.
    rule escape() -> Option<char>
        = [c if c.is_whitespace()]+ { None }
        / c:(['\''] / json(1) / json(5) / json(11)) { Some(c) }
        / at:here() fail(at, "this backslash starts no known escape") { None }
    rule json(length: usize) -> char
        = code:$([_]*<{length}>) {? serde_json::from_str(&format!("\"\\{code}\"")).or(Err("JSON")) }
    rule closing(open: &str)
        = at:here() when(state.text[at..].starts_with(closer(open)))
          [_]*<{closer(open).chars().count()}>

    rule __ = _ ("\n" _)*
    rule _ = (blank() / "\u{200b}" / ("#" / "//" / semicolon()) [^'\n']* / block_comment())*
    rule semicolon()
        = at:here() ";" when(state.is_ini)
          when(at == 0 || state.text[..at].ends_with(char::is_whitespace))
    rule block_comment() = at:here() "/*" when(at < state.last_comment_end) (!"*/" [_])* "*/"
    rule blank() = [c if c.is_whitespace() && c != '\n']
    rule letter() = [c if c.is_alphabetic()]
    rule alphanumeric() = [c if c.is_alphanumeric()]

    // Conditions, limits and faults.

    rule here() -> usize = position!()
    rule when(holds: bool) = {? if holds { Ok(()) } else { Err("a condition") } }
    rule nested<T>(inner: rule<T>) -> T
        = at:here() ({? state.enter(at) }) value:inner() { state.leave(); value }
    rule end(what: &str) = ![_] / expected(what)
    rule expected(what: &str) = at:here() {? state.fail(|| state.expected(what, at)) }
    rule fail(at: usize, why: &str) = {? state.fail(|| (at, FileFault::new(why))) }
    rule unclosed(open: &str, at: usize) = ![_] {?
        let fault = FileFault::new(format!("this {open} is never closed"));
        state.fail(|| (at, fault.with_help("is the file cut short?")))
    }
});

/// Text that has no quotes around it.
fn bare(text: &str) -> Shape<'_> {
    match text {
        "null" | "None" | "nil" | "undefined" => Shape::Null,
        _ => Shape::Text(text.into()),
    }
}

fn closer(open: &str) -> &str {
    let pairs = [("(", ")"), ("[", "]"), ("{", "}"), ("“", "”"), ("„", "“"), ("‘", "’")];
    pairs.into_iter().find(|pair| pair.0 == open).map_or(open, |pair| pair.1)
}

fn is_triple(quote: &str) -> bool {
    matches!(quote, "\"\"\"" | "'''")
}

/// With no room to spare: a million pairs would otherwise each keep room for four values.
fn joined<T>(first: T, more: Vec<T>) -> Vec<T> {
    let mut all = Vec::with_capacity(1 + more.len());
    all.extend([first].into_iter().chain(more));
    all
}
