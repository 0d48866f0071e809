//! The dialog for a game's players, event and date.

use adw::prelude::*;
use sower_model::view;
use sower_model::words::labels;
use sower_record::Player;

use super::{Events, column, form_dialog, name, scrolled};
use sower_model::{Annotation, Model};

const SIZE: (i32, i32) = (400, 460);

pub(super) fn details(parent: &adw::ApplicationWindow, model: &Model, events: &Events) -> adw::Window {
    let (record, page) = (view::record(model), column(18, &["page"], &[]));
    let players = [("South", labels::south()), ("North", labels::north())];
    let occasion =
        [("Event", labels::event()), ("Site", labels::site()), ("Round", labels::round()), ("Date", labels::date())];
    let mut fields = Vec::new();
    for tags in [Vec::from(players), Vec::from(occasion)] {
        let group = adw::PreferencesGroup::new();
        for (tag, title) in tags {
            let known = record.tag(tag).or(model.state().date.as_deref().filter(|_| tag == "Date"));
            let text = known.filter(|&text| text != Player::Human.to_string()).unwrap_or_default();
            let row = adw::EntryRow::builder().title(&title).text(text).activates_default(true).build();
            row.delegate().and_downcast::<gtk::Text>().inspect(|field| name(field, &title));
            group.add(&row);
            fields.push((tag, row.text(), row));
        }
        page.append(&group);
    }
    let (first, events) = (fields[0].2.clone(), events.clone());
    let apply = move || {
        let changed = fields.iter().filter(|(_, old, row)| row.text() != *old);
        events.send(Annotation::Tags(changed.map(|(tag, _, row)| (*tag, row.text().into())).collect()));
    };
    let window =
        form_dialog(parent, &labels::game_details(), SIZE, &labels::apply_with_mnemonic(), &scrolled(&page), apply);
    first.grab_focus();
    window
}
