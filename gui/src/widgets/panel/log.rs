//! The lines that pass between the window and its engines.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{TextTag, pango};
use sower_client::{LogLine, Stream};
use sower_model::words::labels;

use crate::widgets::{follow_end, name};

const MAX_LINES: i32 = 1000;
const HEIGHT: i32 = 160;

#[derive(Clone)]
pub(crate) struct Log {
    pub(super) root: gtk::ScrolledWindow,
    buffer: gtk::TextBuffer,
    /// For a heading, and for standard error.
    styles: [TextTag; 2],
    last_speaker: Rc<RefCell<String>>,
}

impl Log {
    pub(super) fn new() -> Self {
        let buffer = gtk::TextBuffer::builder().enable_undo(false).build();
        let styles = [TextTag::builder().weight(700).build(), TextTag::builder().style(pango::Style::Italic).build()];
        for style in &styles {
            buffer.tag_table().add(style);
        }
        let view = gtk::TextView::builder().buffer(&buffer).editable(false).monospace(true).accepts_tab(false);
        let view = view.wrap_mode(gtk::WrapMode::WordChar).indent(-14).build();
        view.set_direction(gtk::TextDirection::Ltr);
        name(&view, &labels::engine_log());
        let root = gtk::ScrolledWindow::builder().child(&view).height_request(HEIGHT).vexpand(true);
        let root = root.css_classes(["log", "card"]).overflow(gtk::Overflow::Hidden).build();
        follow_end(&root);
        Self { root, buffer, styles, last_speaker: Rc::default() }
    }

    pub(crate) fn append(&self, speaker: &str, lines: impl Iterator<Item = LogLine>) {
        let [heading, stderr] = &self.styles;
        let mut end = self.buffer.end_iter();
        if self.last_speaker.replace(speaker.to_owned()) != speaker {
            self.buffer.insert_with_tags(&mut end, &format!("{speaker}\n"), &[heading]);
        }
        for line in lines {
            let styles: &[_] = if line.stream == Stream::Stderr { &[stderr] } else { &[] };
            self.buffer.insert_with_tags(&mut end, &format!("{line}\n"), styles);
        }
        let excess = self.buffer.line_count() - MAX_LINES;
        if let Some(mut first_kept) = self.buffer.iter_at_line(excess.max(0)) {
            self.buffer.delete(&mut self.buffer.start_iter(), &mut first_kept);
        }
    }
}
