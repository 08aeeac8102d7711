//! One board, written in many ways.

use ladders_files::Reader;

use crate::{jumps, read};

const BOARD: [(u32, u32); 4] = [(3, 22), (11, 40), (27, 5), (88, 36)];

fn all_give(expected: &[(u32, u32)], texts: &[&str]) {
    let outcome = |text: &str| Reader::new().read(text).map(|reading| jumps(reading.game()));
    let wrong = texts.iter().filter(|text| outcome(text).as_deref() != Ok(expected));
    let show = |text: &&str| format!("{text}\n=> {:?}", outcome(text).map_err(|e| e.to_string()));
    let wrong = Vec::from_iter(wrong.map(show));
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn json() {
    all_give(
        &BOARD,
        &[
            r#"[[3, 22], [11, 40], [27, 5], [88, 36]]"#,
            r#"{"3": "22", "11": 40.0, "27": 5, "88": 3.6e1}"#,
            r#"{"SNAKES": {"27": 5}, "Chutes": [[88, 36]], "ladders": [["3", "22"]], "jumps": [[11, 40]]}"#,
            r#"{"board": {"size": 100, "snakes": {"27": 5, "88": 36}, "ladders": {"3": 22, "11": 40}}}"#,
            r#"{"game": {"board": {"rows": 10, "cols": 10, "snakesAndLadders": {"3": 22, "11": 40, "27": 5, "88": 36}}}}"#,
            r#"[{"from": 3, "to": 22, "type": "ladder"}, {"to": 40, "from": 11, "note": "up!"},
            {"Start": 27, "End": 5, "Kind": "Chute"}, {"source": 88, "destination": 36, "id": 4}]"#,
            r#"{"snakes": [{"top": 27, "bottom": 5}, {"mouth": 88, "tail": 36}],
            "ladders": [{"top": 22, "foot": 3}, {"startPosition": 11, "end_position": 40}]}"#,
            r#"{"jumps": [["ladder", 3, 22], [11, 40, "L"], "27 -> 5", {"88": 36}]}"#,
            r#"[{"ladder": [3, 22]}, {"ladder": {"from": 11, "to": 40}}, {"snakes": [[27, 5], [88, 36]]}]"#,
            r#"{"from": [3, 11, 27, 88], "to": [22, 40, 5, 36]}"#,
            r#"{"snake_heads": [27, 88], "snake_tails": [5, 36], "ladders": {"start": [3, 11], "end": [22, 40]}}"#,
            r#"{"3": {"to": 22, "type": "ladder"}, "11": {"to": 40}, "27": {"end": 5}, "88": 36}"#,
            r#"[["to", "from"], [22, 3], [40, 11], [5, 27], [36, 88]]"#,
            r#"{"$schema": "x", "description": "1 2", "players": ["a"], "num_snakes": 2, "board": 100,
            "snakes": {"viper": [27, 5], "boa": {"head": 88, "tail": 36}}, "ladders": "3-22, 11-40"}"#,
            "{\"from\": 3, \"to\": 22}\n{\"from\": 11, \"to\": 40}\n{\"from\": 27, \"to\": 5}\n{\"from\": 88, \"to\": 36}",
            "// mine\n{/* up */ \"3\": 22, \"11\": 40, // down\n \"27\": 5, \"88\": 36,}",
            "Here is the board:\n```json\n{“3”: 22, “11”: 40, “27”: 5, “88”: 36}\n```\n",
            r#""snakes": {"27": 5, "88": 36}, "ladders": {"3": 22, "11": 40}"#,
        ],
    );
}

#[test]
fn toml_and_yaml() {
    all_give(
        &BOARD,
        &[
            "size = 100\nchains = 'follow'\njumps = [[3, 22]]\nsnakes = { 27 = 5, 88 = 36 }\n[ladders]\n11 = 40 # up",
            "[[snakes]]\nhead = 27\ntail = 5\n[[snakes]]\nhead = 88\ntail = 36\n[board.ladders]\n\"3\" = 22\n011 = 40.0",
            "snakes.27 = 5\nsnakes.88 = 36\nladders.3 = 22\nladders.11 = 40\ndice.count = 1\ndice.sides = 6",
            "[Board]\nSize = 100\n\n[Snakes]\n27: 5\n88: 36\n\n[Ladders]\n3: 22\n11: 40\n",
            "size: 100\nsnakes:\n  27: 5\n  88: 36\nladders:\n- [3, 22]\n- from: 11\n  to: 40\nrules:\n  overshoot: stay\n",
            "---\n- from: 3\n  to: 22\n- {from: 11, to: 40}\n-\n  from: 27\n  to: 5\n- 88 -> 36\n",
        ],
    );
}

#[test]
fn source_code() {
    all_give(
        &BOARD,
        &[
            "# my board\nSNAKES = {27: 5, 88: 36}  # down\nLADDERS = {3: 22,\n           11: 40}\nBOARD_SIZE = 100",
            "import random\n\nself.snakes: dict[int, int] = {'27': '5', '88': '36'}\nladders = (3, 22), (11, 40)",
            "my_thing = [(3, 22), (11, 40), (27, 5), (88, 36)]",
            "((3, 22), (11, 40), (27, 5), (88, 36))",
            "dict([(3, 22), (11, 40), (27, 5), (88, 36)])",
            "const snakes = {27: 5, 88: 36};\nexport const ladders: Record<number, number> = {3: 22, 11: 40};",
            "module.exports = { snakes: [{ start: 27, end: 5 }, { start: 88, end: 36 }], ladders: new Map([[3, 22], [11, 40]]) };",
            "export default {3: 22, 11: 40, 27: 5, 88: 36};",
            "board = [Ladder(3, 22), Ladder(start=11, end=40), new Snake(27, 5), Snake { head: 88, tail: 36 }]",
            "static final int[][] SNAKES = {{27, 5}, {88, 36}};\nint ladders[2][2] = new int[][] {{3, 22}, {11, 40}};",
            "let jumps = vec![(3, 22), (11, 40), (27, 5), (88, 36)];",
            "{3 => 22, 11 => 40, 27 => 5, 88 => 36}",
            "snakes[27] = 5;\nsnakes[88] = 36;\nladders[3] = 22; ladders[11] = 40;",
            "snakes.put(27, 5);\nsnakes.put(88, 36);\nladders.put(3, 22);\nladders.put(11, 40);",
            "[[ 3 22]\n [11 40]\n [27  5]\n [88 36]]",
        ],
    );
}

#[test]
fn tables() {
    all_give(
        &BOARD,
        &[
            "3,22\n11,40\n27,5\n88,36",
            "3;22;;\n;;;\n11,0;40,0;nice;\n27;5;see rule 2;\n88;36;2024-01-05;",
            "3,,22\n11,,40\n27,,5\n88,,36",
            "L,3,22\nladder,11,40\nS,27,5\nSnake,88,36",
            "To\tNotes\tFROM\n22\tto 9, then 12\t3\n40\t\t11\n5\t\t27\n36\t\t88",
            ",From square,Goes to,Length\n0,3,22,19\n1,11,40,29\n2,27,5,-22\n3,88,36,-52\nTotal,129,103,",
            "sep=;\n\"start\";\"end\"\n\"3\";\"22\"\n=\"11\";=\"40\"\n27;5\n88;36",
            "sep=~\nto~from\n22~3\n40~11\n5~27\n36~88",
            "Class 3b board,\nExported,2024-01-05 10:30\nWeek,7\n,\nfrom,to\ncell,cell\n3,22\n11,40\n27,5\n88,36\nMade in 2024,",
            "Family board 2024\n3,22\n11,40\n27,5\n88,36",
            "from,to,note\n3,22,\"two\nlines, \"\"quoted\"\"\"\n11,40,6\" long\n27,5,\"open\n88,36,shut\"",
            "# Board\n\n| # | Type | From | To |\n|--:|:--|---|---|\n| 1 | **Ladder** | 3 | 22 |\n| 2 | 🪜 | 11 | 40 |\n| 3 | big snake | 27 | 5 |\n| 4 | Snake | `88` | 36 |",
            "Snake head,Snake tail,,Ladder top,Ladder bottom\n27,5,,22,3\n88,36,,,\n,,,40,11",
            "Snakes,,Ladders,\nFrom,To,From,To\n27,5,3,22\n88,36,11,40",
            "Snakes;;Ladders;\n27;5;3;22\n88;36;;\n;;11;40",
            "| Snakes | Ladders |\n|---|---|\n| 27 → 5 | 3 → 22 |\n| 88 → 36 | 11 → 40 |",
            "Snakes,\nHead,Tail\n27,5\n88,36\n,\nLadders,\nTop,Bottom\n22,3\n40,11",
            "type,head/bottom,tail/top\nladder,3,22\nladder,11,40\nsnake,27,5\nsnake,88,36",
            "Type    End  Start\nladder  22   3\nladder  40   11\nsnake   5    27\nsnake   36   88",
            "Snake head  Snake tail  Ladder foot  Ladder top\n27  5  3  22\n88  36\n     11  40",
            "# to from\n22 3\n40 11\n5 27\n36 88",
            "Square;Destination (cell);Snake or ladder?\n3;22;Ladder\n11;40;\n27;5;Snake\n88;36;s",
            "from,to\n3,22\n11,40\nfrom,to\n27,5\n88,36\nsize,100",
            "SNAKESTART,SNAKEEND,Ladder (to),Ladder (from)\n27,5,22,3\n88,36,40,11",
            "Ladder game v2\nName,Land on,Move to\nMean ladder,3,22\nB,11,40\nC,27,5\nD,88,36\nSource,Gran,",
            "Snakes\nhead,tail\n27,5\n88,36\ntop,bottom\n22,3\n40,11",
            "10 x 10 board,,,\nfrom,to,x,y\n3,22,0,0\n11,40,0,0\n27,5,0,0\n88,36,0,0",
            "Von;Nach\n3;22\n11;40\n27;5\n88;36",
            "From -> To\n3 -> 22\n11->40\n27 -> 5\n88 -> 36",
        ],
    );
}

#[test]
fn the_end_may_come_first_under_many_names() {
    for header in [
        "End value,Start value",
        "to_id,from_id",
        "toNode,fromNode",
        "Final position,Initial position",
        "New position,Old position",
        "Arrives at,Leaves from",
        "After,Before",
        "Next,Square",
        "Zielfeld,Startfeld",
        "Destination square,Current square",
        "Goes to,If you land on",
    ] {
        let (to, from) = header.split_once(',').unwrap();
        let objects = BOARD.map(|jump| format!("{{{to:?}: {}, {from:?}: {}}}", jump.1, jump.0));
        all_give(
            &BOARD,
            &[&format!("{header}\n22,3\n40,11\n5,27\n36,88"), &format!("[{}]", objects.join(","))],
        );
    }
}

#[test]
fn notes_that_look_like_something_else() {
    all_give(
        &BOARD,
        &[
            "From,To,Source\n3,22,book\n11,40,\n27,5,web\n88,36,",
            "head,tail,bottom,top,source\n27,5,3,22,book\n88,36,11,40,web",
            "from,to,next\n3,22,1\n11,40,2\n27,5,3\n88,36,4",
            "Top,Bottom,S/L\n22,3,L\n40,11,L\n27,5,S\n88,36,S",
            "name,from,to\nL,3,22\nS,11,40\nT,27,5\nU,88,36\nGrand Total,129,103\nAverage,32,26",
            "from,to,note\n3,22,\"was\n5 to 15\"\n11,40,\n27,5,\n88,36,",
            "note;from;to\nStep 2 # bad;3;22\n;11;40\n;27;5 # ouch\n;88;36",
            "A,3,22\nB,11,40\nC,27,5\nD,88,36\nTotal,129,103",
            "day,from,to\n1,3,22\n####,11,40\n3,27,5\n4,88,36",
            "Column1,Column2\n3,22\n11,40\n27,5\n88,36",
            "Board size (cells): 100\nV1,V2\n3,22\n11,40\n27,5\n88,36",
            "$sl = array(3=>22, 11=>40, 27=>5, 88=>36);",
            "_snl = {3: 22, 11: 40, 27: 5, 88: 36}",
            "{snakes: [{head: 27, tail: 5, type: cobra}, {from: 88, to: 36, top: 30}], ladders: {3: 22, 11: 40}}",
            "{game: {jumps: [[3, 22], [11, 40], [27, 5], [88, 36]]}, turns: {mean: 9}, seed: '1', table: null}",
        ],
    );
}

#[test]
fn what_is_assumed_or_left_out_is_warned_of() {
    let codes = |text| Vec::from_iter(read(text).warnings().iter().map(|warning| warning.code()));
    assert_eq!(codes("size,100\nalpha,omega\n4,14"), ["order_assumed"]);
    assert_eq!(codes("{size: 100, meta: {snakes: {17: 7}}, ladders: {4: 14}}"), ["note_ignored"]);
    assert_eq!(codes("{size: 100, meta: {dice: 2d6}, ladders: {4: 14}}"), ["note_ignored"]);
    for plain in [
        "size,100\nMy board,\n4,14",
        "size,100\nstart of it,omega\n4,14",
        "{size: 100, meta: {name: Mine, year: 2024}, players: [{name: ann, start: 0}]}",
    ] {
        assert_eq!(codes(plain), [""; 0], "{plain}");
    }
}

#[test]
fn lists() {
    all_give(
        &BOARD,
        &[
            "3 -> 22\n11=>40\n27 → 5 # ouch\n// 50 -> 2\n#60,1\n88 - 36",
            "Size: 100\nLadders:\n3: 22\n11: 40\nSnakes:\n27: 5\n88: 36",
            "Snakes and Ladders 10x10\nLadders: 3-22, 11-40\nSnakes: 27 to 5, 88 to 36",
            "Snakes: (27, 5), (88, 36)\nLadders: (3,22) (11,40)",
            "[ladders]\n3 22\n11 40\n[snakes]\n27 5\n88 36",
            "(3, 22),\n(11, 40),\n(27, 5),\n(88, 36)",
            "1. 3 -> 22\n2) 11 to 40\nSnake 1: 27 -> 5\n- 88 -> 36 (snake)",
            "Ladder from 3 to 22\nSquare 11 goes up to square 40\ntail 5, head 27\nto=36 from=88",
            "3:22 11:40 27:5 88:36",
            "3,22;11,40;27,5;88,36",
            "10x10\nSnakes (head, tail)\n27 5\n88 36\nLadders: bottom -> top\n3 22\n11 40",
            "# head -> tail\n27 -> 5\n88 -> 36\n# bottom -> top\n3 -> 22\n11 -> 40",
            "Ladder: (3, 22)\nLadder: (11, 40)\nSnake: (27, 5)\nSnake: (88, 36)",
            "3 => 22 (ladder)\n11 = 40 (ladder)\n[snakes]\n27 => 5\n88 => 36",
            "- 3 - 22\n- 11 - 40\n- 27 - 5\n- 88 - 36",
            "My snake board\n3 22\n11 40\n27 5\n88 36\nHave fun!",
            "Ladders (2)\nL 3 22\nL 11 40\n2 snakes\nS 27 5\nS 88 36",
            "Ladders\n3 22\n11 40\nBad luck\n27 5\n88 36",
        ],
    );
}

#[test]
fn counted_lists() {
    all_give(
        &BOARD,
        &[
            "4\n3 22\n11 40\n27 5\n88 36",
            "2\n27 5\n88 36\n2\n3 22\n11 40\n3\nAnn Lee\nP2\ncy 0",
            "100\n2\n27 5\n88 36\n2\n3 22\n11 40\n2",
            "1\n2\n3,22\n11,40\n2\n27,5\n88,36",
            "2,\n3,22\n11,40\n2,\n27,5\n88,36\n1,\nann,",
            "0\n4\n3 22\n11 40\n27 5\n88 36",
            "100\n3 22\n11 40\n27 5\n88 36",
        ],
    );
    assert_eq!(read("64\n1\n27 5\n0\n").game().variant().board().size(), 64);
}

#[test]
fn a_first_row_of_counts_is_reported() {
    let reading = read("2 2\n3 22\n11 40\n27 5\n88 36");
    assert_eq!(jumps(reading.game()), BOARD);
    assert_eq!(reading.warnings()[0].code(), "counts_assumed");
    // The same sum, but not one kind and then the other.
    assert_eq!(jumps(read("1 3\n27 5\n11 40\n88 36\n4 22").game()).len(), 5);
}

#[test]
fn thousands() {
    all_give(
        &[(1150, 2300)],
        &[
            "size;5,000\n1,150;2,300",
            "size,5000\nfrom,to\n\"1,150\",\"2,300\"",
            "size,5000\n\"1,150\",\"2,300\"",
            "size: 5 000\n1\u{a0}150\t2\u{202f}300",
            "size: 5000\n1,150 -> 2,300",
            "size = 5_000\njumps = [[\"1,150\", 2_300]]",
        ],
    );
}

#[test]
fn matrices() {
    let texts = [
        "[[-1, 2, -1], [-1, -1, -1], [-1, -1, 7]]",
        r#"{"n": 3, "board": [[-1, 2, -1], [-1, -1, -1], [-1, -1, 7]]}"#,
        "board = np.array([[0, 2, 0],\n[0, 0, 0],\n[0, 0, 7]])",
        "[[null, 2, null], [null, null, null], [null, null, 7]]",
        "3\n-1 2 -1\n-1 -1 -1\n-1 -1 7\n",
        "My grid;;\n-1;2;-1\n-1;-1;-1\n-1;-1;7\n",
        ". 2 .\n. . .\n. . 7",
    ];
    all_give(&[(3, 7), (8, 2)], &texts);
    for text in texts {
        let game = read(text).into_game();
        let board = game.variant().board();
        assert_eq!((board.size(), board.start(), game.columns()), (9, 1, Some(3)), "{text}");
    }
    all_give(
        &[(2, 9), (4, 9), (5, 9), (6, 9), (7, 9), (8, 9)],
        &["[[9, 9, -1], [9, 9, 9], [-1, 9, -1]]", "[[9, 9, -1], [9, 9, 9], [-1, 9, 3]]"],
    );
    // The second row runs from right to left.
    all_give(&[(5, 2)], &["-1 -1 -1 2\n-1 -1 -1 -1"]);
    all_give(&[(2, 3)], &["[[-1, -1], [-1, 3]]", "-1 -1\n-1 3"]);
}

#[test]
fn encodings_and_line_ends() {
    let text = "name: Zoë’s\r\nfrom\tto\r3\t22\n11\t40\r\n27\t5\r\n88\t36\r\n\x1a";
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(mark.encode_utf16().chain(text.encode_utf16()).flat_map(bytes))
    };
    let files = [
        format!("\u{feff}{text}").into_bytes(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        utf16("", u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ];
    for bytes in files {
        let game = Reader::new().read(&bytes).unwrap().into_game();
        assert_eq!((game.name(), jumps(&game)), (Some("Zoë’s"), BOARD.to_vec()), "{bytes:?}");
    }
}

#[test]
fn settings_read_alike_in_every_form() {
    let canonical = read(
        "name = \"Mine\"\nsize = 64\nstart = 1\njumps = [[3, 22]]\n[dice]\ncount = 2\nsides = 4\n\
         [rules]\novershoot = \"bounce\"\nextra_roll = [6]\nstreak_limit = \"none\"\nentry = [2, 3]",
    );
    for text in [
        "{Title: 'Mine', BoardSize: '8x8', start: 1.0, dice: '2D4', 3: 22, Overshoot: 'Bounce',
          extraRoll: 6, 'streak-limit': None, entry: '3, 2'}",
        "Name,Mine\nBoard size,64\nStart,1\nDice,2d4\nOvershoot,bounce\nExtra roll,6\n\
         Streak limit,none\nEntry,2,3\nfrom,to\n3,22",
        "name: Mine\nsize 64\nstart = 1\ndice 2d4\novershoot bounce\nextra roll: 6\n\
         streak limit: none\nentry: 2 3\n3 -> 22",
    ] {
        assert_eq!(read(text), canonical, "{text}");
    }
}

#[test]
fn a_missing_size_is_warned_of() {
    assert_eq!(read("{}").warnings()[0].code(), "size_assumed");
    assert_eq!(read("size = 100").warnings(), []);
}
