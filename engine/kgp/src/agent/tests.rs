use sower_protocol::Score;
use sower_rules::Margin;

use super::*;

const BUDGET: Duration = Duration::from_secs(60);

/// An agent with a clock that the test moves.
struct Timeline {
    agent: Agent,
    now: Instant,
}

impl Timeline {
    fn with_request(id: u64) -> Self {
        let mut timeline = Self { agent: Agent::new(BUDGET), now: Instant::now() };
        timeline.open(id);
        timeline
    }

    /// Request 4 is open, and the server stopped the one before it after `millis`.
    fn with_deadline(millis: u64) -> Self {
        let mut timeline = Self::with_request(2);
        timeline.after(millis);
        timeline.agent.stop(Some(2), timeline.now);
        timeline.open(4);
        timeline
    }

    fn open(&mut self, id: u64) {
        self.agent.open(Some(id), Position::default(), self.now);
    }

    /// The moves and yields that are due once `millis` have passed.
    fn after(&mut self, millis: u64) -> Vec<String> {
        self.now += Duration::from_millis(millis);
        self.agent.outgoing(self.now).iter().map(Outgoing::to_string).filter(|line| line.starts_with('@')).collect()
    }

    fn order(&mut self) -> Option<EngineOrder> {
        self.agent.order(self.now)
    }

    fn search_millis(&mut self) -> u128 {
        let Some(EngineOrder::Search(_, length)) = self.order() else { panic!("no search was ordered") };
        length.as_millis()
    }

    /// The length of the next slice, of which the engine uses all.
    fn whole_slice(&mut self) -> u128 {
        let length = self.search_millis();
        self.after(length as u64);
        self.finished(1);
        length
    }

    fn found(&mut self, pit: usize, depth: u32, score: Score) {
        self.agent.found(Suggestion { pit: Pit::from_number(pit).unwrap(), depth, score: Some(score) }, self.now);
    }

    fn finished(&mut self, pit: usize) {
        self.agent.finished(Pit::from_number(pit), self.now);
    }
}

#[test]
fn the_first_move_is_sent_at_once_and_then_ever_more_rarely() {
    let mut timeline = Timeline::with_request(4);
    assert_eq!(timeline.after(0), ["@4 move 3"]);
    let repeats: Vec<u64> = (1..=5000).filter(|_| !timeline.after(1).is_empty()).collect();
    assert_eq!(repeats, [8, 32, 128, 512, 2048]);
}

#[test]
fn an_instant_proof_waits_for_the_server_to_listen_before_it_yields() {
    let mut timeline = Timeline::with_request(4);
    timeline.after(0);
    timeline.order();
    timeline.found(6, 1, Score::Exact(Margin(8)));
    assert_eq!(timeline.order(), Some(EngineOrder::Cancel));
    assert_eq!(timeline.after(0), ["@4 move 6"]);
    assert!(timeline.after(39).is_empty());
    assert_eq!(timeline.after(1), ["@4 move 6", "@4 yield"]);
    assert_eq!(timeline.agent.due(), None);
}

#[test]
fn a_shallower_search_does_not_replace_a_deeper_one() {
    let mut timeline = Timeline::with_request(4);
    timeline.order();
    timeline.found(6, 12, Score::Estimate(0));
    timeline.after(50);
    timeline.finished(6);
    timeline.order();
    timeline.found(1, 11, Score::Estimate(0));
    assert!(timeline.after(0).is_empty());
    timeline.found(2, 12, Score::Estimate(0));
    assert_eq!(timeline.after(0), ["@4 move 2"]);
}

#[test]
fn slices_double_until_the_server_has_shown_its_deadline() {
    let mut timeline = Timeline::with_request(4);
    assert_eq!([(); 5].map(|()| timeline.whole_slice()), [50, 100, 200, 400, 800]);
}

#[test]
fn the_second_slice_ends_before_the_deadline_and_thought_goes_on_in_case_it_has_moved() {
    let mut timeline = Timeline::with_deadline(4000);
    assert_eq!([(); 4].map(|()| timeline.whole_slice()), [50, 3450, 200, 400]);
}

#[test]
fn the_stop_that_follows_a_yield_tells_nothing_of_the_deadline() {
    let mut timeline = Timeline::with_deadline(4000);
    timeline.order();
    timeline.found(6, 1, Score::Exact(Margin(8)));
    timeline.after(500);
    timeline.agent.stop(Some(4), timeline.now);
    timeline.open(6);
    assert_eq!([(); 2].map(|()| timeline.whole_slice()), [50, 3450]);
}

#[test]
fn an_engine_that_ends_two_slices_early_is_content() {
    let mut timeline = Timeline::with_request(4);
    timeline.after(50);
    timeline.order();
    timeline.finished(1);
    assert_eq!(timeline.after(0), ["@4 move 1"]);
    timeline.order();
    timeline.finished(1);
    assert_eq!(timeline.after(0), ["@4 move 1", "@4 yield"]);
}

#[test]
fn a_long_slice_is_cut_short_when_another_request_arrives() {
    let mut timeline = Timeline::with_deadline(4000);
    timeline.whole_slice();
    timeline.order();
    timeline.after(1000);
    timeline.open(6);
    assert_eq!((timeline.order(), timeline.order()), (Some(EngineOrder::Hurry), None));
    timeline.finished(3);
    assert_eq!(timeline.search_millis(), SHORTEST_SLICE.as_millis());
    timeline.after(50);
    timeline.finished(5);
    assert_eq!(timeline.after(0), ["@6 move 5"]);
    assert_eq!([(); 5].map(|()| timeline.whole_slice()), [200, 100, 400, 200, 400]);
}

#[test]
fn the_answer_to_a_closed_request_is_not_given_to_the_next() {
    let mut timeline = Timeline::with_request(4);
    timeline.order();
    timeline.after(0);
    timeline.open(4);
    timeline.after(0);
    timeline.found(1, 30, Score::Exact(Margin(0)));
    timeline.finished(1);
    assert!(timeline.after(0).is_empty());
    assert_eq!(timeline.after(100), ["@4 move 3"]);
}

#[test]
fn requests_that_are_never_closed_take_bounded_memory() {
    let mut timeline = Timeline::with_request(0);
    for id in 1..1000 {
        timeline.open(id);
    }
    assert_eq!(timeline.after(0).len(), 1000);
    assert_eq!(timeline.agent.questions.len(), MAX_OPEN);
}
