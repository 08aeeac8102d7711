//! Jumps under named columns: the header of a table, or the keys of an object.

use super::draft::Draft;
use super::jump_keys::Role;
use super::label::{End, Kind, Label, kind_named, words};
use super::node::Field;
use super::number;
use crate::FileFault;
use crate::text::{nearest, quoted};

/// The most jumps side by side.
const MAX_PAIRS: usize = 16;

/// Which fields of a row hold what. The fields that it does not name are notes.
#[derive(Debug)]
pub(crate) struct Columns {
    /// One for each jump in a row: snakes and ladders may stand side by side.
    pairs: Vec<Pair>,
}

#[derive(Debug)]
struct Pair {
    ends: [(usize, End); 2],
    kind: Option<Kind>,
    type_column: Option<usize>,
    is_length: bool,
}

/// Puts the two ends of a jump in order, and says what it is. `None` if they are the same end.
pub(crate) fn orient<T>(
    [(a, a_end), (b, b_end)]: [(T, End); 2],
    kind: Option<Kind>,
) -> Option<(T, T, Option<Kind>)> {
    let kind = kind.or(match (a_end.implied_kind(), b_end.implied_kind()) {
        // A head and a foot are a snake's.
        (Some(a), Some(b)) => Some(a.min(b)),
        _ => None,
    });
    // Beside a plain "start" or "end", a top or a bottom is whichever end is left.
    let is_upright = |end| matches!(end, End::Bottom | End::Top);
    match (a_end.is_start_of(kind), b_end.is_start_of(kind)) {
        (true, false) => Some((a, b, kind)),
        (false, true) => Some((b, a, kind)),
        _ if is_upright(a_end) == is_upright(b_end) || kind.is_some() => None,
        (starts, _) if starts == is_upright(b_end) => Some((a, b, kind)),
        _ => Some((b, a, kind)),
    }
}

impl Columns {
    /// The columns that `names` give, once their labels are adjusted; `None` if they name no end
    /// of a jump. The plainest reading that works holds.
    pub fn named(
        names: &[&str],
        draft: &Draft,
        adjust: impl Fn(&mut Vec<Option<Label>>),
    ) -> Option<Result<Self, FileFault>> {
        if draft.jump_keys.are_given() {
            return Self::of_roles(names.iter().map(|name| draft.jump_keys.role_of(name))).map(Ok);
        }
        let labelled = |label: fn(&str) -> Option<Label>| {
            let mut labels = names.iter().map(|name| label(name)).collect();
            adjust(&mut labels);
            labels
        };
        let labels = labelled(Label::of);
        let plain = Self::of(&labels);
        if let Some(Ok(_)) = plain {
            return plain;
        }
        let wider = || Self::of(&labelled(Label::of_column))?.ok();
        // Only a sign shows that "Move" is a length, and not a cell.
        let role = |(name, label): (&&str, &Option<Label>)| match label.and_then(|it| it.end) {
            _ if draft.has_signs && names_a_length(name) => Some(Role::By),
            end => matches!(end, Some(End::From | End::Place)).then_some(Role::From),
        };
        let of_lengths = || Self::of_roles(names.iter().zip(&labels).map(role));
        Self::without_one_note(&labels).or_else(wider).or_else(of_lengths).map(Ok).or(plain)
    }

    /// One start, with each of the ends.
    fn of_roles(roles: impl Iterator<Item = Option<Role>>) -> Option<Self> {
        let roles = roles.enumerate().filter_map(|(column, role)| Some((column, role?)));
        let (starts, ends): (Vec<_>, Vec<_>) = roles.partition(|&(_, role)| role == Role::From);
        let ([(start, _)], 1..=MAX_PAIRS) = (&starts[..], ends.len()) else { return None };
        let pair = |&(end, role): &(usize, Role)| {
            let ends = [(*start, End::From), (end, End::To)];
            Pair { ends, kind: None, type_column: None, is_length: role == Role::By }
        };
        Some(Self { pairs: ends.iter().map(pair).collect() })
    }

    /// "From,To,Source" has one end too many, and only one that could be a note.
    fn without_one_note(labels: &[Option<Label>]) -> Option<Self> {
        let doubtful = (0..labels.len()).filter(|&at| labels[at].is_some_and(|l| l.may_be_note));
        let mut readings = doubtful.take(MAX_PAIRS).filter_map(|note| {
            let mut labels = labels.to_vec();
            labels[note] = None;
            Self::of(&labels)?.ok()
        });
        readings.next().filter(|_| readings.next().is_none())
    }

    fn of(labels: &[Option<Label>]) -> Option<Result<Self, FileFault>> {
        let known = labels.iter().enumerate().filter_map(|(index, label)| Some((index, (*label)?)));
        let mut ends = Vec::from_iter(known.clone().filter(|(_, l)| l.definite_end().is_some()));
        if ends.is_empty() {
            return None;
        }
        if ends.len() == 1 {
            ends.extend(known.clone().filter(|(_, label)| label.end == Some(End::Place)));
        }
        if ends.len() > 2 {
            ends.sort_by_key(|(_, label)| label.kind.or(label.end.and_then(End::implied_kind)));
        }
        let mut types = Vec::from_iter(known.clone().filter(|(_, label)| label.is_type));
        if types.is_empty() {
            types.extend(known.filter(|(_, label)| label.names_both && label.end.is_none()));
        }
        let has_types = types.len() * 2 == ends.len();
        let pair = |(place, two): (usize, &[(usize, Label)])| {
            let &[(a, first), (b, second)] = two else { return None };
            let (ends, both) = ([(a, first.end?), (b, second.end?)], first.kind.zip(second.kind));
            let (kind, type_column) =
                (first.kind.or(second.kind), has_types.then(|| types[place].0));
            let is_sound = both.is_none_or(|(a, b)| a == b) && orient(ends, kind).is_some();
            is_sound.then_some(Pair { ends, kind, type_column, is_length: false })
        };
        let pairs: Option<Vec<Pair>> = ends.chunks(2).enumerate().map(pair).collect();
        // Beside "from,to", which serves every jump, "low,high" may be a jump or two notes.
        let serves_all = |(_, l): &(usize, Label)| l.end == Some(End::From) && l.kind.is_none();
        let has_doubtful_pair = ends.chunks(2).any(|two| two.iter().all(|(_, l)| l.may_be_note));
        let is_unclear = ends.len() > 2 && has_doubtful_pair && ends.iter().any(serves_all);
        let pairs = pairs.filter(|pairs| pairs.len() <= MAX_PAIRS && !is_unclear);
        Some(pairs.map(|pairs| Self { pairs }).ok_or_else(|| {
            FileFault::new("these names do not give each jump one start and one end")
                .with_help("name them from and to")
        }))
    }

    /// The columns of ends, in pairs.
    pub fn ends(&self) -> impl Iterator<Item = usize> + Clone {
        self.pairs.iter().flat_map(|pair| pair.ends.map(|(column, _)| column))
    }

    pub fn types(&self) -> impl Iterator<Item = usize> {
        self.pairs.iter().filter_map(|pair| pair.type_column)
    }

    /// The columns of notes, with their names.
    pub fn others<'a>(&self, names: &[&'a str]) -> impl Iterator<Item = (usize, &'a str)> {
        let is_used = |column| self.ends().chain(self.types()).any(|used| used == column);
        let named = names.iter().copied().enumerate().filter(|(_, name)| !name.is_empty());
        named.filter(move |&(column, _)| !is_used(column))
    }

    /// Whether each start comes before its end, as in a row with no header.
    pub fn are_in_order(&self) -> bool {
        self.pairs.iter().all(|pair| {
            orient(pair.ends, pair.kind).is_some_and(|(a, b, _)| a < b && !pair.is_length)
        })
    }

    /// Adds the jumps of the row at `at`, which stands under a heading of this `kind`.
    pub fn read(&self, row: &[Field<'_>], at: usize, kind: Option<Kind>, draft: &mut Draft) {
        if draft.is_hopeless() {
            return;
        }
        let field = |column: usize| row.get(column).copied().unwrap_or(Field { text: "", at });
        let is_empty = |column| matches!(field(column).text.trim(), "" | "-" | "null");
        let is_absent = |pair: &Pair| pair.ends.iter().all(|&(column, _)| is_empty(column));
        // A note that is just "snake" or "ladder" gives the type, whatever its column is called.
        let mut notes =
            row.iter().filter(|field| field.text.len() > 1 && !number::has_digit(field.text));
        let kind = match &self.pairs[..] {
            [Pair { type_column: None, .. }] => {
                notes.find_map(|note| kind_named(note.text)?).or(kind)
            }
            [_] => kind,
            _ => None,
        };
        // Side by side, the shorter list leaves its columns empty.
        let may_be_absent = !self.pairs.iter().all(is_absent);
        for pair in self.pairs.iter().filter(|pair| !(may_be_absent && is_absent(pair))) {
            // In a list of every cell, one with no jump may have a type such as "plain".
            let [a, b] = pair.ends.map(|(column, _)| column);
            let is_idle = is_empty(a) || is_empty(b) || field(a).text == field(b).text;
            let typed = pair.type_column.filter(|&column| !is_empty(column) && !is_idle);
            let outer = pair.kind.or(kind);
            let typed = typed.and_then(|column| type_of(field(column), outer, draft));
            let ends = pair.ends.map(|(column, end)| (field(column), end));
            match orient(ends, typed.or(outer)) {
                Some((from, to, kind)) => draft.add_row(from, to, pair.is_length, kind),
                None => draft.fault(at, "the names of this jump's ends do not fit its type"),
            }
        }
    }
}

pub(crate) fn names_a_length(name: &str) -> bool {
    let lengths = ["by", "move", "length", "offset", "change", "delta", "shift", "steps", "jump"];
    name.len() < 40 && words(name).rsplit(' ').next().is_some_and(|it| lengths.contains(&it))
}

/// Where the `outer` kind is known, another type, such as "cobra", is a note.
fn type_of(field: Field<'_>, outer: Option<Kind>, draft: &mut Draft) -> Option<Kind> {
    let kind = kind_named(field.text).or_else(|| Label::within(field.text).kind.map(Some));
    if kind.is_none() && outer.is_none() {
        let help = match nearest(field.text.trim(), ["snake", "ladder", "chute"]) {
            Some(meant) => format!("did you mean {meant}?"),
            None => "write snake or ladder, or leave it empty".to_owned(),
        };
        let message = format!("{} is not a type of jump", quoted(field.text.trim()));
        draft.fault_with_help(field.at, message, help);
    }
    kind.flatten()
}
