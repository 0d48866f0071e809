pub(crate) use sower_live::{EngineChoice, MAX_THINKING_TIME, Players, Seat, TOP_NUMBERED_IQ, USUAL_THINKING_TIME};
