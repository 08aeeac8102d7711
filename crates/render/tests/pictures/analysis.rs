use ladders_analysis::AnalysisError;
use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_render::{BoardPicture, Ink, LengthPlot, RenderError};
use ladders_rules::{ExtraRoll, Overshoot, RuleSet, Variant};
use roxmltree::Document;

use crate::{classic, plain, position, text, texts};

/// A coin that moves 1 or 2, on four cells with a ladder from 1 to 3. Any roll past the goal wins,
/// so a game takes 2 turns but for the rolls 2, 1, which take 3.
fn coin_game() -> Variant {
    Variant::new(Board::builder(4).ladders([(1, 3)]).build().unwrap())
        .with_dice(DiceSpec::standard(1, 2).unwrap())
        .with_rules(RuleSet::new().with_overshoot(Overshoot::Allow))
        .unwrap()
}

fn two_dice() -> Variant {
    classic().with_dice(DiceSpec::standard(2, 6).unwrap())
}

/// The turns and the percentages of the line in a chart, as read off its axes.
fn read_off(svg: &str, chart: &str, turn_tick: f64, percent_tick: f64) -> Vec<(f64, f64)> {
    let document = Document::parse(svg).unwrap();
    let has_line = |node: &roxmltree::Node<'_, '_>| node.has_attribute("stroke-dasharray");
    let chart =
        text(&document, chart).ancestors().find(|node| node.children().any(|c| has_line(&c)));
    let chart = chart.unwrap();
    let tick = |words: &str| {
        position(
            chart
                .descendants()
                .find(|node| node.has_tag_name("text") && node.text() == Some(words))
                .unwrap(),
        )
    };
    let line = chart.children().find(has_line).unwrap().first_element_child().unwrap();
    let numbers: Vec<f64> = line.attribute("d").unwrap()[1..]
        .split(' ')
        .map(|number| number.parse().unwrap())
        .collect();
    let across = (tick(&turn_tick.to_string())[0] - tick("0")[0]) / turn_tick;
    let up = (tick(&format!("{percent_tick}%"))[1] - tick("0%")[1]) / percent_tick;
    let read = |at: &[f64]| {
        ((2.0 * (at[0] - numbers[0]) / across).round() / 2.0, ((at[1] - numbers[1]) / up).round())
    };
    numbers.chunks(2).map(read).collect()
}

#[test]
fn a_heat_map_counts_rolls_from_each_cell_and_uses_of_each_jump() {
    for ink in [Ink::Full, Ink::Low] {
        let picture = BoardPicture::new(&coin_game()).with_ink(ink).draw_heat_map().unwrap();
        assert_eq!(texts(picture.svg())[1..6], ["1.00", "0.50", "0.50", "0.75", "1.00"]);
    }
}

#[test]
fn a_heat_map_owns_up_to_dead_ends_and_unvisited_cells() {
    let says = |variant: &Variant, words: &str| {
        BoardPicture::new(variant).draw_heat_map().unwrap().svg().contains(words)
    };
    for words in [">never<", "This game may never end."] {
        assert_eq!((says(&two_dice(), words), says(&classic(), words)), (true, false), "{words}");
    }
}

#[test]
fn one_hot_cell_does_not_set_the_scale() {
    // A pawn visits about 2 cells in 7, but waits on 99 for a 1.
    let labels = texts(BoardPicture::new(&plain(100)).draw_heat_map().unwrap().svg());
    assert!(labels.contains(&"0.29".to_owned()) && labels.contains(&"0.8 or more".to_owned()));
}

#[test]
fn the_lines_agree_with_their_axes() {
    let alone = LengthPlot::new("coin", &coin_game()).unwrap();
    let bars = read_off(alone.draw().svg(), "on this turn", 10.0, 60.0);
    assert_eq!(bars[4..9], [(1.5, 75.0), (2.5, 75.0), (2.5, 25.0), (3.5, 25.0), (3.5, 0.0)]);

    let pair = alone.with_variant("again", &coin_game()).unwrap().draw();
    let chances = read_off(pair.svg(), "on this turn", 10.0, 60.0);
    assert_eq!(chances[1..5], [(1.0, 0.0), (2.0, 75.0), (3.0, 25.0), (4.0, 0.0)]);
    let totals = read_off(pair.svg(), "by this turn", 10.0, 100.0);
    assert_eq!(totals[1..5], [(1.0, 0.0), (2.0, 75.0), (3.0, 100.0), (4.0, 100.0)]);
}

#[test]
fn a_long_game_is_drawn_in_few_points_at_the_right_height() {
    // Nearly every game takes 5,000 / 3.5 turns, give or take 19: a peak of about 2.1%.
    let picture = LengthPlot::new("long", &plain(5000)).unwrap().draw();
    let totals = read_off(picture.svg(), "by this turn", 1000.0, 100.0);
    assert!(totals.len() <= 601);
    assert_eq!(totals.last(), Some(&(1600.0, 100.0)));
    assert!(texts(picture.svg()).contains(&"2.0%".to_owned()));
    assert!(!texts(picture.svg()).contains(&"3.0%".to_owned()));
}

#[test]
fn the_legend_gives_no_mean_for_a_game_that_may_not_end() {
    let unwinnable = plain(9).with_dice(DiceSpec::crooked(1, 6).unwrap());
    let plot = LengthPlot::new("<one>", &classic())
        .and_then(|plot| plot.with_variant("two", &two_dice()))
        .and_then(|plot| plot.with_variant("even", &unwinnable));
    assert_eq!(
        texts(plot.unwrap().draw().svg())[1..7],
        [
            "<one>",
            "mean 39.2 turns, half within 32, 9 in 10 within 72",
            "two",
            "36.1% never finish, half within 28",
            "even",
            "never finishes",
        ]
    );
    assert!(!LengthPlot::new("even", &unwinnable).unwrap().draw().svg().contains("NaN"));
}

#[test]
fn a_ninth_variant_and_an_endless_turn_are_refused() {
    let first = LengthPlot::new("first", &plain(2)).unwrap();
    let eight = (3..10).try_fold(first, |plot, size| plot.with_variant("more", &plain(size)));
    let ninth = eight.unwrap().with_variant("ninth", &plain(2));
    assert_eq!(ninth.unwrap_err(), RenderError::TooManyVariants);

    let always_again = RuleSet::new().with_doubles(ExtraRoll::on_totals(1..=6).with_limit(None));
    let endless = plain(9).with_dice(DiceSpec::crooked(1, 6).unwrap()).with_rules(always_again);
    let refusal = BoardPicture::new(&endless.unwrap()).draw_heat_map().unwrap_err();
    assert!(matches!(refusal, RenderError::Analysis(AnalysisError::EndlessTurn { .. })));
}
