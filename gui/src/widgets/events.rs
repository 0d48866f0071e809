//! The one way from the widgets to the model.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;
use sower_model::Event;

/// Events queue up and are handled in order from the main loop, so no handler runs inside another.
#[derive(Clone)]
pub(crate) struct Events {
    sender: async_channel::Sender<Event>,
    is_muted: Rc<Cell<bool>>,
}

impl Events {
    pub(crate) fn channel() -> (Self, async_channel::Receiver<Event>) {
        let (sender, receiver) = async_channel::unbounded();
        (Self { sender, is_muted: Rc::default() }, receiver)
    }

    pub(crate) fn send(&self, event: impl Into<Event>) {
        if !self.is_muted.get() && self.sender.try_send(event.into()).is_err() {
            log::debug!("an event came after the window closed");
        }
    }

    /// Makes each click on `button` send `event`, and gives the button back.
    pub(super) fn on_click<B: IsA<gtk::Button>>(&self, button: B, event: impl Into<Event>) -> B {
        let (events, event) = (self.clone(), event.into());
        button.connect_clicked(move |_| events.send(event.clone()));
        button
    }

    /// Gives a signal handler that sends the event which `make` builds from the signal's source.
    pub(super) fn handler<T, F: Fn(&T) -> Event>(&self, make: F) -> impl Fn(&T) + use<T, F> {
        let events = self.clone();
        move |source| events.send(make(source))
    }

    /// Gives another thread a function that sends the event which `make` builds from its argument.
    pub(crate) fn for_thread<T, F: Fn(T) -> Event + Send>(&self, make: F) -> impl Fn(T) + Send + use<T, F> {
        let sender = self.sender.clone();
        move |value| drop(sender.try_send(make(value)))
    }

    /// A signal that fires because the state is being shown is no news to the model.
    pub(crate) fn muted(&self, show: impl FnOnce()) {
        let was_muted = self.is_muted.replace(true);
        show();
        self.is_muted.set(was_muted);
    }
}
