//! Playing a friend: the rows that set such a game up, and the dialog that shares it or accepts it.

use adw::prelude::*;
use gtk::glib;
use sower_model::commands::Command;
use sower_model::game::GameSetup;
use sower_model::view::friend::{self, Sheet};
use sower_model::words::labels;
use sower_model::{Event, FriendEvent, Invitation, Model, link};

use super::pickers::{combo, entry_row, group};
use super::{Events, column, dialog, named, paragraph, scrolled, with_class};

const SIZE: (i32, i32) = (420, 560);
const INVITATION_HEIGHT: i32 = 260;
const QR_PIXELS: i32 = 260;
const LIVE: u32 = 1;

#[derive(Clone)]
pub(super) struct FriendPicker {
    pub root: adw::PreferencesGroup,
    kind: adw::ComboRow,
    address: adw::EntryRow,
    name: adw::EntryRow,
}

impl FriendPicker {
    pub(super) fn new(model: &Model) -> Self {
        let kind = combo(&labels::kind_of_game(), &[labels::by_link(), labels::live()]);
        let help = |_: &glib::Binding, kind: u32| {
            Some(if kind == LIVE { labels::live_help() } else { labels::by_link_help() })
        };
        kind.bind_property("selected", &kind, "subtitle").transform_to(help).sync_create().build();
        kind.set_selected(if model.preferences().address.is_empty() { 0 } else { LIVE });
        let address = entry_row(&labels::address(), &model.preferences().address);
        let name = entry_row(&labels::your_name(), &model.games().names()[0]);
        Self { root: group(&labels::players(), &[&kind, &address, &name]), kind, address, name }
    }

    /// `widget` is shown only for a live game.
    pub(super) fn bind_to_live(&self, widget: &impl IsA<gtk::Widget>) {
        let binding = self.kind.bind_property("selected", widget.as_ref(), "visible");
        binding.transform_to(|_, kind: u32| Some(kind == LIVE)).sync_create().build();
    }

    /// If the address is wrong, it says so and gives nothing.
    pub(super) fn invitation(&self, setup: GameSetup) -> Option<Invitation> {
        let (is_live, typed) = (self.kind.selected() == LIVE, self.address.text());
        let address = link::address_of(&typed).or((!is_live && typed.trim().is_empty()).then(String::new));
        if address.is_none() {
            self.root.set_description(Some(&labels::address_is_needed()));
            self.address.add_css_class("error");
            self.address.grab_focus();
        }
        Some(Invitation { setup, name: self.name.text().into(), is_live, address: address? })
    }
}

pub(super) struct SheetDialog {
    window: adw::Window,
    shown: Sheet,
    text: gtk::Label,
    link: gtk::Entry,
    code: gtk::DrawingArea,
}

impl SheetDialog {
    /// Opens, changes or closes the dialog in `slot`.
    pub(super) fn show(
        slot: &mut Option<Self>,
        sheet: Option<Sheet>,
        parent: &adw::ApplicationWindow,
        events: &Events,
    ) {
        let is_stale = |old: &mut Self| sheet.as_ref().is_none_or(|sheet| sheet.title != old.shown.title);
        slot.take_if(is_stale).inspect(|old| old.window.destroy());
        match (slot.as_mut(), sheet) {
            (Some(open), Some(sheet)) if open.shown != sheet => open.fill(sheet),
            (None, Some(sheet)) => slot.insert(Self::open(sheet.clone(), parent, events)).fill(sheet),
            _ => {}
        }
    }

    fn open(sheet: Sheet, parent: &adw::ApplicationWindow, events: &Events) -> Self {
        let (text, name) =
            (paragraph("", &[]), entry_row(&labels::your_name(), sheet.name.as_deref().unwrap_or_default()));
        name.connect_changed(events.handler(|name: &adw::EntryRow| FriendEvent::Name(name.text().into()).into()));
        let names = group("", &[&name]);
        names.set_visible(sheet.name.is_some());
        let link = named(gtk::Entry::builder().editable(false).visible(sheet.link.is_some()).build(), &labels::link());
        let code = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img).content_height(QR_PIXELS);
        let code = named(code.build(), &labels::qr_code());
        let (label, height) = match sheet.link {
            Some(_) => (labels::copy_link(), SIZE.1),
            None => (Command::AcceptOffer.label(), INVITATION_HEIGHT),
        };
        let main = with_class(gtk::Button::with_label(&label), "suggested-action");
        if sheet.link.is_some() {
            let link = link.clone();
            main.connect_clicked(move |main| main.clipboard().set_text(&link.text()));
            events
                .on_click(events.on_click(main.clone(), FriendEvent::CloseSheet), Event::Notice(labels::link_copied()));
        } else {
            events.on_click(main.clone(), FriendEvent::Accept);
        }
        let page = scrolled(&column(12, &["page"], &[&text, &names, &link, &main, &code]));
        let window = dialog(parent, &sheet.title, (SIZE.0, height), &adw::HeaderBar::new(), &page);
        window.set_default_widget(Some(&main));
        GtkWindowExt::set_focus(&window, Some(&main));
        let events = events.clone();
        window.connect_close_request(move |_| {
            events.send(FriendEvent::CloseSheet);
            glib::Propagation::Stop
        });
        window.present();
        Self { window, shown: sheet, text, link, code }
    }

    fn fill(&mut self, sheet: Sheet) {
        self.text.set_text(&sheet.text);
        self.link.set_text(sheet.link.as_deref().unwrap_or_default());
        let rows = sheet.link.as_deref().and_then(friend::qr_code).unwrap_or_default();
        self.code.set_visible(!rows.is_empty());
        self.code.set_draw_func(move |_, cairo, width, height| {
            // Whole pixels keep the edges sharp.
            let module = (f64::from(width.min(height)) / rows.len() as f64).floor().max(1.0);
            cairo.translate(((f64::from(width) - module * rows.len() as f64) / 2.0).floor(), 0.0);
            for (y, row) in rows.iter().enumerate() {
                for (x, &is_dark) in row.iter().enumerate() {
                    let shade = if is_dark { 0.0 } else { 1.0 };
                    cairo.set_source_rgb(shade, shade, shade);
                    cairo.rectangle(x as f64 * module, y as f64 * module, module, module);
                    let _ = cairo.fill();
                }
            }
        });
        self.shown = sheet;
    }
}
