//! The dialog for a game's players, event, date and result.

use adw::prelude::*;
use sower_model::view;
use sower_model::words::labels;
use sower_record::Player;

use super::pickers::{combo, entry_row, group};
use super::{Events, column, form_dialog, scrolled};
use sower_model::{Annotation, Model};

const SIZE: (i32, i32) = (400, 540);

pub(super) fn details(parent: &adw::ApplicationWindow, model: &Model, events: &Events) -> adw::Window {
    let (record, page) = (model.state().record(), column(18, &["page"], &[]));
    let tags = labels::tags();
    let (players, occasion) = tags.split_at(2);
    let mut fields = Vec::new();
    for tags in [players, occasion] {
        let group = adw::PreferencesGroup::new();
        for &(tag, ref title) in tags {
            let text = record.tag(tag).filter(|&text| text != Player::Human.to_string()).unwrap_or_default();
            let row = entry_row(title, text);
            group.add(&row);
            fields.push((tag, row.text(), row));
        }
        page.append(&group);
    }
    let results = view::result_choices(model);
    let result = combo(&labels::result(), &results.iter().map(|(label, _)| label.clone()).collect::<Vec<_>>());
    if !results.is_empty() {
        page.append(&group("", &[&result]));
    }
    let (first, events) = (fields[0].2.clone(), events.clone());
    let apply = move || {
        let changed = fields.iter().filter(|(_, old, row)| row.text() != *old);
        let chosen = results.get(result.selected() as usize).filter(|_| result.selected() > 0);
        let ending =
            chosen.into_iter().flat_map(|(_, values)| ["Result", "Termination"].into_iter().zip(values.clone()));
        events.send(Annotation::Tags(changed.map(|(tag, _, row)| (*tag, row.text().into())).chain(ending).collect()));
        true
    };
    let window =
        form_dialog(parent, &labels::game_details(), SIZE, &labels::apply_with_mnemonic(), &scrolled(&page), apply);
    first.grab_focus();
    window
}
