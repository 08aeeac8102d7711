use ladders_files::internal::{choices, without_jumps};
use ladders_files::{FileError, GameFile, Preset, Reader};

use crate::{jumps, read};

fn overridden(text: &str, overrides: &[(&str, &str)]) -> Result<GameFile, FileError> {
    let mut overrides = overrides.iter();
    let reader = overrides
        .try_fold(Reader::new(), |reader, (key, value)| reader.with_override(key, value))?;
    Ok(reader.read(text)?.into_game())
}

#[test]
fn an_override_is_the_key_of_its_name() {
    let cases = [
        ("name", " Mine ", "name = 'Mine'"),
        ("start", "1", "start = 1"),
        ("columns", "8", "columns = 8"),
        ("dice", "d20", "dice = {sides = 20}"),
        ("extra-roll", "5,1", "extra_roll = [1, 5]"),
        ("extra-roll", "Doubles", "extra_roll = 'doubles'"),
        ("streak-limit", "none", "streak_limit = 'none'"),
        ("skip_cells", "7", "skip_cells = [7]"),
        ("collision", "swap", "collision = 'swap'"),
    ];
    for (key, value, line) in cases {
        assert_eq!(overridden("{}", &[(key, value)]).unwrap(), read(line).into_game(), "{key}");
        assert_ne!(read(line).game(), read("{}").game());
    }
}

#[test]
fn an_override_can_empty_a_key() {
    let full = "name = 'x'\ncolumns = 5\nentry = [6]\nskip_cells = [3]\nagain_cells = [4]\nextra_roll = [6]";
    let empty = [
        ("name", ""),
        ("columns", "auto"),
        ("entry", "any"),
        ("skip-cells", ""),
        ("again-cells", "none"),
        ("extra-roll", "never"),
    ];
    assert_eq!(overridden(full, &empty).unwrap(), read("{}").into_game());
}

#[test]
fn an_override_of_the_dice_drops_what_it_contradicts() {
    let weighted = "[dice]\ncount = 2\nweights = [1, 2, 3, 4]";
    let crooked = "[dice]\nsides = 8\ncrooked = true";
    let listed = "[dice]\noutcomes = [[[1], 1], [[2, 2], 3]]";
    let cases = [
        (weighted, ("dice", "3d6"), "3d6"),
        (weighted, ("crooked", "true"), "2d4 crooked"),
        (weighted, ("crooked", "false"), "2d4 weighted 1:2:3:4"),
        (weighted, ("weights", "none"), "2d4"),
        (weighted, ("weights", "1,0.5"), "2d2 weighted 1:0.5"),
        (crooked, ("dice", "2d6"), "2d6 crooked"),
        (crooked, ("crooked", "false"), "1d8"),
        (crooked, ("weights", "1,2"), "1d2 weighted 1:2"),
        (listed, ("dice", "2d6"), "2d6"),
        (listed, ("crooked", "false"), "dice of 1:1 2+2:3"),
    ];
    for (text, flag, dice) in cases {
        assert_eq!(
            overridden(text, &[flag]).unwrap().variant().dice().to_string(),
            dice,
            "{flag:?}"
        );
    }
    let error = overridden("{}", &[("dice", "2d6"), ("weights", "1,2")]).unwrap_err();
    assert_eq!(error.to_string(), "dice cannot have both 2 weights and 6 sides");
}

#[test]
fn overrides_apply_before_the_game_is_checked() {
    let game = overridden("size = 8\n30 = 52\n52 = 17", &[("size", "64"), ("chains", "follow")]);
    assert_eq!(jumps(&game.unwrap()), [(30, 17), (52, 17)]);

    let small = Reader::new().with_override("size", "30").unwrap();
    assert!(small.read_preset("classic").is_err());
    assert_eq!(jumps(without_jumps(small).read_preset("classic").unwrap().game()), []);
}

#[test]
fn a_bad_override_is_refused_at_once() {
    let message = |key, value| Reader::new().with_override(key, value).unwrap_err().to_string();
    assert_eq!(message("overshot", "stay"), "unknown key \"overshot\" (did you mean overshoot?)");
    assert_eq!(message("size", "ten"), "\"ten\" is not a number for size");
}

#[test]
fn every_choice_is_accepted() {
    for key in ["chains", "crooked", "overshoot", "streak-penalty", "collision", "finish"] {
        assert!(choices(key).len() > 1);
        for choice in choices(key) {
            assert!(overridden("{}", &[(key, choice)]).is_ok(), "{key} {choice}");
        }
    }
}

#[test]
fn a_preset_reads_as_itself() {
    for preset in Preset::all() {
        let reading = Reader::new().read_preset(preset.name()).unwrap();
        assert_eq!((reading.game(), reading.warnings()), (&preset.game(), &[][..]));
    }
    let [old, new] =
        ["classic", "Classic-48"].map(|name| jumps(&Preset::named(name).unwrap().game()));
    let changed = Vec::from_iter(old.into_iter().zip(new).filter(|(old, new)| old != new));
    assert_eq!(changed, [((47, 26), (48, 26))]);
}
