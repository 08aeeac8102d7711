//! Each way for a board to be valid or invalid.

use ladders_board::BoardFault::*;
use ladders_board::{Board, BoardBuilder, BoardFault, Jump};

fn jump(from: u32, to: u32) -> Jump {
    Jump::new(from, to)
}

fn hundred() -> BoardBuilder {
    Board::builder(100)
}

#[test]
fn each_invalid_board_names_its_fault() {
    let off_board = |from, to, first| OffBoard { jump: jump(from, to), first, last: 100 };
    #[rustfmt::skip]
    let cases: [(BoardBuilder, BoardFault, &str); 18] = [
        (Board::builder(0), TooSmall { size: 0 }, "size 0"),
        (Board::builder(1).jumps([(4, 14)]), TooSmall { size: 1 }, "size 1"),
        (Board::builder(1_000_001), TooLarge { size: 1_000_001 }, "limit of 1000000"),
        (Board::builder(u32::MAX), TooLarge { size: u32::MAX }, "4294967295"),
        (hundred().start(100), StartNotBelowGoal { start: 100, size: 100 }, "start 100"),
        (hundred().jumps([(96, 101)]), off_board(96, 101, 1), "96 -> 101"),
        (hundred().jumps([(101, 96)]), off_board(101, 96, 1), "1 to 100"),
        (hundred().jumps([(5, 0)]), off_board(5, 0, 1), "5 -> 0"),
        (hundred().jumps([(0, 5)]), off_board(0, 5, 1), "0 -> 5"),
        (hundred().start(10).jumps([(20, 9)]), off_board(20, 9, 10), "10 to 100"),
        (hundred().jumps([(55, 55)]), EqualEnds { jump: jump(55, 55) }, "55"),
        (hundred().jumps([(100, 61)]), FromGoal { jump: jump(100, 61) }, "goal"),
        (hundred().start(1).jumps([(1, 38)]), FromStart { jump: jump(1, 38) }, "start cell"),
        (hundred().jumps([(33, 7), (33, 60)]), SharedStart { first: jump(33, 7), second: jump(33, 60) }, "cell 33"),
        (hundred().snakes([(33, 7)]).jumps([(33, 7)]), SharedStart { first: jump(33, 7), second: jump(33, 7) }, "cell 33"),
        (hundred().jumps([(50, 20), (20, 44)]), Chain { first: jump(50, 20), second: jump(20, 44) }, "chain"),
        (hundred().snakes([(19, 62)]), SnakeGoesUp { jump: jump(19, 62) }, "19 -> 62"),
        (hundred().ladders([(62, 19)]), LadderGoesDown { jump: jump(62, 19) }, "62 -> 19"),
    ];
    for (builder, fault, words) in cases {
        let error = builder.build().unwrap_err();
        assert_eq!(error.faults(), [fault]);
        assert!(error.to_string().contains(words), "{error} lacks {words}");
    }
}

#[test]
fn all_faults_come_together_in_the_order_of_their_cells() {
    let error = hundred().jumps([(96, 104), (33, 7), (55, 55), (33, 60)]).build().unwrap_err();
    let jumps: Vec<_> = error.faults().iter().map(BoardFault::jump).collect();
    assert_eq!(jumps, [Some(jump(33, 60)), Some(jump(55, 55)), Some(jump(96, 104))]);
    assert_eq!(error.to_string().lines().count(), 3);
    assert_eq!(TooSmall { size: 1 }.jump(), None);
}

#[test]
fn a_cycle_is_two_chains() {
    let error = hundred().jumps([(50, 20), (20, 50)]).build().unwrap_err();
    assert!(matches!(error.faults(), [Chain { .. }, Chain { .. }]));
}

#[test]
fn boards_at_the_edge_of_validity_are_accepted() {
    let cases = [
        (Board::builder(2).start(1), 1, 1),
        (Board::builder(Board::MAX_SIZE).snakes([(999_999, 1)]), 999_999, 1),
        (hundred().ladders([(80, 100)]), 80, 100),
        (hundred().ladders([(1, 38)]), 1, 38),
        (hundred().start(1).snakes([(9, 1)]), 9, 1),
        (hundred().ladders([(4, 14)]).snakes([(17, 14)]), 17, 14),
    ];
    for (builder, cell, destination) in cases {
        assert_eq!(builder.build().unwrap().resolve(cell), destination);
    }
}

#[test]
fn a_board_answers_for_any_cell() {
    let board = hundred().start(2).snakes([(17, 7)]).ladders([(4, 14)]).build().unwrap();
    assert_eq!((board.start(), board.size()), (2, 100));
    assert_eq!(board.jumps(), [jump(4, 14), jump(17, 7)]);
    assert_eq!((board.jump_from(17), board.jump_from(7)), (Some(jump(17, 7)), None));
    assert_eq!([1, 2, 100, 101].map(|cell| board.contains(cell)), [false, true, true, false]);
    assert_eq!(board.resolve(u32::MAX), u32::MAX);
    assert!(format!("{board:?}").starts_with("Board { size: 100, start: 2, jumps: [Jump"));
}

#[test]
fn a_jump_with_equal_ends_is_neither_kind() {
    assert!(!jump(5, 5).is_snake() && !jump(5, 5).is_ladder());
}

#[test]
fn the_classic_board_has_ten_snakes_and_nine_ladders() {
    let board = Board::classic();
    assert_eq!(board.jumps().iter().filter(|jump| jump.is_snake()).count(), 10);
    assert_eq!(board.jumps().iter().filter(|jump| jump.is_ladder()).count(), 9);
}

#[test]
fn deserialising_checks_the_board() {
    let text = r#"{"size":20,"start":1,"jumps":[[3,11],[13,5]]}"#;
    let board: Board = serde_json::from_str(text).unwrap();
    assert_eq!(board.resolve(13), 5);
    assert_eq!(serde_json::to_string(&board).unwrap(), text);

    let refusal = |text| serde_json::from_str::<Board>(text).unwrap_err().to_string();
    assert!(refusal(r#"{"size":20,"jumps":[[3,11],[11,5]]}"#).contains("chain"));
    assert!(refusal(r#"{"size":20,"snakes":[[13,5]]}"#).contains("snakes"));
}

#[test]
fn a_goal_lies_above_the_start_and_on_the_board() {
    for goal in [0, 5, 101] {
        let error = hundred().start(5).goal(goal).jumps([(6, 200)]).build().unwrap_err();
        assert_eq!(error.faults(), [GoalOutOfRange { goal, start: 5, size: 100 }]);
    }
    for (goal, is_early) in [(6, true), (99, true), (100, false)] {
        let board = hundred().start(5).goal(goal).build().unwrap();
        assert_eq!((board.goal(), board.has_early_goal()), (goal, is_early));
        assert_eq!(format!("{board:?}").contains("goal"), is_early);
    }
}

#[test]
fn a_jump_may_start_past_the_goal_but_not_on_it() {
    let with_snake_on = |cell| hundred().goal(90).snakes([(cell, 7)]).build();
    assert_eq!(with_snake_on(100).unwrap().resolve(100), 7);
    assert_eq!(with_snake_on(90).unwrap_err().faults(), [FromGoal { jump: jump(90, 7) }]);
}

#[test]
fn a_snake_may_be_allowed_to_end_on_cell_0_only_if_pawns_start_there() {
    let to_zero = |start| hundred().start(start).allow_jumps_to_start().snakes([(5, 0)]).build();
    assert_eq!(to_zero(0).unwrap().resolve(5), 0);
    assert!(matches!(to_zero(1).unwrap_err().faults(), [OffBoard { .. }]));
}

#[test]
fn other_jumps_keep_the_size_the_start_and_the_goal() {
    let empty = || hundred().start(2).goal(90);
    let board = empty().snakes([(17, 7)]).build().unwrap();
    assert_eq!(board.with_jumps([jump(4, 14)]), empty().ladders([(4, 14)]).build());
    assert!(board.with_jumps([jump(90, 14)]).is_err());
}

#[test]
fn an_early_goal_is_serialised() {
    let text = r#"{"size":20,"start":0,"jumps":[[20,0]],"goal":17}"#;
    let board: Board = serde_json::from_str(text).unwrap();
    assert_eq!((board.goal(), serde_json::to_string(&board).unwrap()), (17, text.to_owned()));
}
