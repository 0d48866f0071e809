//! Running text in which the moves can be clicked. One label holds it all, however many moves there are.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::pango::{self, AttrColor, AttrFloat, AttrInt};
use gtk::prelude::*;

use super::Events;
use sower_model::Event;
use sower_model::view::moves::{Piece, Style};

/// Of 65,535.
const QUIET_ALPHA: u16 = 45_000;
/// How far from a move a click may be, in pixels. A move is often one narrow digit.
const REACH: i32 = 14;

pub(super) struct MoveText<T> {
    pub label: gtk::Label,
    pieces: Rc<RefCell<Vec<Piece<T>>>>,
}

impl<T: Copy + PartialEq + 'static> MoveText<T> {
    /// A touch on a move, or a click of any button, sends the `event` for that move's target.
    pub(super) fn new(classes: &[&str], events: &Events, event: fn(T) -> Event) -> Self {
        let text = Self { label: super::paragraph("", classes), pieces: Rc::default() };
        let choose = |with_secondary: bool| {
            let (pieces, events) = (Rc::clone(&text.pieces), events.clone());
            move |clicks: &gtk::GestureClick, _, x, y| {
                if (clicks.current_button() == gtk::gdk::BUTTON_SECONDARY) == with_secondary
                    && let Some(label) = clicks.widget().and_downcast::<gtk::Label>()
                    && let Some(target) = target_at(&label, &pieces.borrow(), x, y)
                {
                    clicks.set_state(gtk::EventSequenceState::Claimed);
                    events.send(event(target));
                }
            }
        };
        // A context menu opens at the press. A touch counts only at its end, since it may be the start of a scroll.
        let clicks = gtk::GestureClick::builder().button(0).build();
        clicks.connect_pressed(choose(true));
        clicks.connect_released(choose(false));
        text.label.add_controller(clicks);
        let (pointer, pieces) = (gtk::EventControllerMotion::new(), Rc::clone(&text.pieces));
        pointer.connect_motion(move |pointer, x, y| {
            if let Some(label) = pointer.widget().and_downcast::<gtk::Label>() {
                label.set_cursor_from_name(target_at(&label, &pieces.borrow(), x, y).map(|_| "pointer"));
            }
        });
        text.label.add_controller(pointer);
        text
    }

    pub(super) fn show(&self, pieces: Vec<Piece<T>>) {
        if *self.pieces.borrow() == pieces {
            return;
        }
        let (mut text, attributes) = (String::new(), pango::AttrList::new());
        for piece in &pieces {
            let start = text.len() as u32;
            text += &piece.text;
            for mut attribute in self.attributes(piece.style) {
                attribute.set_start_index(start);
                attribute.set_end_index(text.len() as u32);
                attributes.insert(attribute);
            }
        }
        self.label.set_text(&text);
        self.label.set_attributes(Some(&attributes));
        self.pieces.replace(pieces);
    }

    fn attributes(&self, style: Style) -> Vec<pango::Attribute> {
        let bold = AttrInt::new_weight(pango::Weight::Bold).into();
        let colour = |name, paint: fn(u16, u16, u16) -> AttrColor| {
            let colour = self.label.style_context().lookup_color(name)?;
            let [red, green, blue] = [colour.red(), colour.green(), colour.blue()].map(|part| (part * 65_535.0) as u16);
            Some(paint(red, green, blue).into())
        };
        match style {
            Style::Move => vec![bold],
            Style::Current => {
                let paper = colour("accent_bg_color", AttrColor::new_background);
                [bold].into_iter().chain(paper).chain(colour("accent_fg_color", AttrColor::new_foreground)).collect()
            }
            Style::Quiet => vec![AttrInt::new_foreground_alpha(QUIET_ALPHA).into()],
            Style::Number => vec![AttrInt::new_foreground_alpha(QUIET_ALPHA).into(), AttrFloat::new_scale(0.8).into()],
            Style::Comment => vec![AttrInt::new_style(pango::Style::Italic).into()],
        }
    }
}

/// The nearest move on the line at that height, if it is within reach.
fn target_at<T: Copy>(label: &gtk::Label, pieces: &[Piece<T>], x: f64, y: f64) -> Option<T> {
    let (layout, (left, top)) = (label.layout(), label.layout_offsets());
    let exactly_at = |shift: i32| {
        let (is_inside, index, _) =
            layout.xy_to_index((x as i32 + shift - left) * pango::SCALE, (y as i32 - top) * pango::SCALE);
        let mut end = 0;
        let piece = pieces.iter().find(|piece| {
            end += piece.text.len();
            (index as usize) < end
        });
        piece.filter(|_| is_inside)?.target
    };
    (0..=REACH).step_by(2).flat_map(|shift| [shift, -shift]).find_map(exactly_at)
}
