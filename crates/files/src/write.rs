//! Writing a game file for people to read: a jump to a line, and other lists on one line.

use serde::Serialize;
use serde_json::Value;

use crate::GameFile;
use crate::keys::KEYS;

/// Keys with their values as text. These values are written alike in TOML and in JSON.
type Entries = Vec<(&'static str, String)>;

impl GameFile {
    /// The canonical form as TOML.
    pub fn to_toml(&self) -> String {
        let lines = |entries: Entries| -> String {
            entries.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
        };
        let [board, dice, rules] = self.entries("").map(lines);
        format!("{board}\n[dice]\n{dice}\n[rules]\n{rules}")
    }

    /// The canonical form as JSON.
    pub fn to_json(&self) -> String {
        let lines = |entries: Entries, indent: &str| {
            let lines = entries.iter().map(|(key, value)| format!("{indent}\"{key}\": {value}"));
            lines.collect::<Vec<_>>().join(",\n")
        };
        let [mut all, dice, rules] = self.entries("  ");
        for (key, table) in [("dice", dice), ("rules", rules)] {
            all.push((key, format!("{{\n{}\n  }}", lines(table, "    "))));
        }
        format!("{{\n{}\n}}\n", lines(all, "  "))
    }

    /// The jumps as CSV, under the header `from,to,type`. The rest of the game is left out, so
    /// the text holds nothing that a spreadsheet could take for a formula.
    pub fn to_csv(&self) -> String {
        let rows = self.variant.board().jumps().iter().map(|jump| {
            let kind = if jump.is_snake() { "snake" } else { "ladder" };
            format!("{},{},{kind}\n", jump.from(), jump.to())
        });
        std::iter::once("from,to,type\n".to_owned()).chain(rows).collect()
    }

    /// The entries of the top level, of the dice and of the rules.
    fn entries(&self, indent: &str) -> [Entries; 3] {
        let board = self.variant.board();
        let jumps = board
            .jumps()
            .iter()
            .map(|jump| format!("\n{indent}  [{}, {}]", jump.from(), jump.to()));
        let jumps = match jumps.collect::<Vec<_>>().join(",") {
            none if none.is_empty() => "[]".to_owned(),
            lines => format!("[{lines}\n{indent}]"),
        };
        let mut top = Entries::from_iter(self.name().map(|name| ("name", inline(&name.into()))));
        top.extend([
            ("size", board.size().to_string()),
            ("start", board.start().to_string()),
            ("jumps", jumps),
            ("chains", inline(&"reject".into())),
        ]);
        top.extend(self.columns.map(|columns| ("columns", columns.to_string())));
        [top, table(self.variant.dice(), "dice"), table(self.variant.rules(), "rules")]
    }
}

fn table(data: &impl Serialize, name: &str) -> Entries {
    let table = serde_json::to_value(data).expect("dice and rules are plain data");
    KEYS.under(name)
        .iter()
        .filter_map(|key| Some((key.name, inline(table.get(key.name)?))))
        .collect()
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        scalar => scalar.to_string(),
    }
}
