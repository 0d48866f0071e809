//! The dialog that chooses one of the several games in a file.

use adw::prelude::*;
use gtk::gio;
use gtk::glib::{self, BoxedAnyObject, clone};
use sower_model::words::labels;

use super::{children, column, dialog, line, name, named, on_escape};
use sower_model::view::lists::GameRow;

/// The index of the game that the player chooses, if any.
pub(crate) async fn choose_record(parent: &impl IsA<gtk::Window>, rows: Vec<GameRow>) -> Option<usize> {
    let title = adw::WindowTitle::new(&labels::choose_game(), &labels::game_count(rows.len()));
    let search = gtk::SearchEntry::builder().placeholder_text(labels::player_date_or_number());
    let search = named(search.css_classes(["search-games"]).build(), &labels::search_games());
    let games = gtk::SingleSelection::new(Some(matching(rows, &search)));
    let list = gtk::ListView::builder().model(&games).factory(&row_factory()).single_click_activate(true);
    let list = named(list.css_classes(["navigation-sidebar"]).build(), &labels::games());
    let pane = gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never).vexpand(true).child(&list);
    let header = adw::HeaderBar::builder().title_widget(&title).build();
    let window =
        dialog(parent, &labels::choose_game(), (440, 560), &header, &column(0, &[], &[&search, &pane.build()]));

    let (answer, answers) = async_channel::unbounded();
    let (games, choice) = (games.downgrade(), answer.clone());
    let choose = move |position| {
        if let Some(row) = games.upgrade().and_then(|games| games.item(position)).and_downcast::<BoxedAnyObject>() {
            choice.try_send(Some(row.borrow::<GameRow>().index)).ok();
        }
    };
    let choose_first = choose.clone();
    search.connect_activate(move |_| choose_first(0));
    list.connect_activate(move |_, position| choose(position));
    // A search field would keep Esc for itself.
    let escape = on_escape(gtk::NamedAction::new("window.close"));
    escape.set_propagation_phase(gtk::PropagationPhase::Capture);
    search.add_controller(escape);
    window.connect_close_request(move |_| {
        answer.try_send(None).ok();
        glib::Propagation::Proceed
    });
    window.present();
    search.grab_focus();
    let chosen = answers.recv().await.ok().flatten();
    window.close();
    chosen
}

fn matching(rows: Vec<GameRow>, search: &gtk::SearchEntry) -> gtk::FilterListModel {
    let all: gio::ListStore = rows.into_iter().map(BoxedAnyObject::new).collect();
    let matching = gtk::FilterListModel::new(Some(all), None::<gtk::Filter>);
    search.connect_changed(clone!(
        #[weak]
        matching,
        move |search| {
            let words = search.text();
            matching.set_filter(Some(&gtk::CustomFilter::new(move |row| {
                row.downcast_ref::<BoxedAnyObject>().is_some_and(|row| row.borrow::<GameRow>().matches(&words))
            })));
        }
    ));
    matching
}

/// Only the rows in view have widgets, so a long list costs little.
fn row_factory() -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        let words = column(0, &["game-row"], &[&line("", &[]), &line("", &["caption", "dim-label"])]);
        words.connect_map(|words| name_row(words.upcast_ref()));
        item.set_property("child", words);
    });
    factory.connect_bind(|_, item| {
        let Some(row) = item.property::<Option<BoxedAnyObject>>("item") else { return };
        let Some(words) = item.property::<Option<gtk::Widget>>("child") else { return };
        let GameRow { title, detail, .. } = &*row.borrow();
        labels_in(&words).zip([title, detail]).for_each(|(label, text)| label.set_text(text));
        // On GTK 4.22 a new row is still floating here, and taking a reference to it would free it.
        if words.is_mapped() {
            name_row(&words);
        }
    });
    factory
}

fn labels_in(words: &gtk::Widget) -> impl Iterator<Item = gtk::Label> {
    children(words).filter_map(|child| child.downcast().ok())
}

fn name_row(words: &gtk::Widget) {
    let texts: Vec<_> = labels_in(words).map(|label| label.text()).collect();
    words.parent().inspect(|row| name(row, &texts.join(", ")));
}
