//! Draws the state and sends events. Nothing here decides anything about the game.

mod analysis;
mod announcer;
mod board;
mod choose_game;
pub(crate) mod clipping;
mod clocks;
mod confetti;
mod details;
mod events;
mod fault;
mod friend;
mod header;
mod help;
mod house_rules;
mod keys;
mod learn;
mod move_text;
mod my_games;
mod panel;
mod pickers;
mod preferences;
mod rows;
mod split;
mod status;
mod toast;
mod window;
mod wrap;

use adw::prelude::*;
use gtk::{gdk, pango};
use sower_model::Event;
use sower_model::words::labels;

pub(crate) use self::events::Events;
pub(crate) use self::keys::ignore_repeats;
pub(crate) use self::panel::Log;
pub(crate) use self::window::Window;
use sower_model::commands::Command;

/// Every window works at this width, which is a phone's, less the frame that it has with no compositor.
const LEAST_WIDTH: i32 = 350;
/// The widest that a page of a dialog gets.
const PAGE_WIDTH: i32 = 560;

/// Widgets of any types, in order.
type Widgets<'a> = &'a [&'a dyn AsRef<gtk::Widget>];

/// Gives `widget` the name that a screen reader says.
fn name(widget: &impl IsA<gtk::Widget>, text: &str) {
    // GTK 4.8 would add to it the name of a button's image, or its label a second time.
    widget.as_ref().reset_relation(gtk::AccessibleRelation::LabelledBy);
    widget.as_ref().update_property(&[gtk::accessible::Property::Label(text)]);
}

fn named<W: IsA<gtk::Widget>>(widget: W, text: &str) -> W {
    name(&widget, text);
    widget
}

fn with_class<W: IsA<gtk::Widget>>(widget: W, class: &str) -> W {
    widget.add_css_class(class);
    widget
}

/// Makes `widget` take the spare width of its row.
fn wide<W: IsA<gtk::Widget>>(widget: W) -> W {
    widget.set_hexpand(true);
    widget
}

fn set_class(widget: &impl IsA<gtk::Widget>, class: &str, is_set: bool) {
    if is_set { widget.add_css_class(class) } else { widget.remove_css_class(class) }
}

/// Whether `widget` is in a window that is short of room.
fn is_small(widget: &impl IsA<gtk::Widget>) -> bool {
    widget.root().is_some_and(|root| root.has_css_class("small"))
}

fn children(parent: &impl IsA<gtk::Widget>) -> impl Iterator<Item = gtk::Widget> {
    std::iter::successors(parent.first_child(), WidgetExt::next_sibling)
}

fn column(spacing: i32, classes: &[&str], children: Widgets) -> gtk::Box {
    let column = row(spacing, classes, children);
    column.set_orientation(gtk::Orientation::Vertical);
    column
}

fn row(spacing: i32, classes: &[&str], children: Widgets) -> gtk::Box {
    let row = gtk::Box::new(gtk::Orientation::Horizontal, spacing);
    for class in classes {
        row.add_css_class(class);
    }
    for child in children {
        row.append(child.as_ref());
    }
    row
}

/// Centres `child` in a room that is wider than `width`.
fn clamp(width: i32, child: &impl IsA<gtk::Widget>) -> adw::Clamp {
    adw::Clamp::builder().maximum_size(width).tightening_threshold(width).child(child).build()
}

/// A container that takes the focus, so that a screen reader says its name. Labels and boxes both pass it on.
fn readable() -> gtk::Grid {
    gtk::Grid::builder().accessible_role(gtk::AccessibleRole::Label).focusable(true).column_homogeneous(true).build()
}

fn label(text: &str, classes: &[&str]) -> gtk::builders::LabelBuilder {
    gtk::Label::builder().label(text).css_classes(classes)
}

/// Plain text that wraps.
fn paragraph(text: &str, classes: &[&str]) -> gtk::Label {
    label(text, classes).xalign(0.0).wrap(true).wrap_mode(pango::WrapMode::WordChar).build()
}

/// Plain text on one line, cut short if need be.
fn line(text: &str, classes: &[&str]) -> gtk::Label {
    label(text, classes).xalign(0.0).ellipsize(pango::EllipsizeMode::End).single_line_mode(true).build()
}

fn centred(label: gtk::Label) -> gtk::Label {
    label.set_xalign(0.5);
    label
}

fn show_unless_empty(label: &gtk::Label, text: &str) {
    label.set_visible(!text.is_empty());
    label.set_text(text);
}

/// Sends what is typed at once, where `search-changed` would wait for a pause.
fn search_field(placeholder: &str, events: &Events, search: fn(String) -> Event) -> gtk::SearchEntry {
    let field = gtk::SearchEntry::builder().placeholder_text(placeholder).build();
    field.connect_changed(events.handler(move |field: &gtk::SearchEntry| search(field.text().into())));
    named(field, &labels::search_games())
}

fn icon(name: &str, classes: &[&str]) -> gtk::builders::ImageBuilder {
    gtk::Image::builder().icon_name(name).css_classes(classes)
}

/// Keeps `bar` from changing its colour as it fills.
fn in_one_colour(bar: gtk::LevelBar) -> gtk::LevelBar {
    for offset in [gtk::LEVEL_BAR_OFFSET_LOW, gtk::LEVEL_BAR_OFFSET_HIGH, gtk::LEVEL_BAR_OFFSET_FULL] {
        bar.remove_offset_value(Some(offset));
    }
    bar
}

fn scrolled(child: &impl IsA<gtk::Widget>) -> gtk::ScrolledWindow {
    let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(child).build();
    gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never).vexpand(true).child(&viewport).build()
}

/// Keeps the last line in view, unless the reader has scrolled away from it.
fn follow_end(pane: &gtk::ScrolledWindow) {
    let old_end = std::cell::Cell::new(0.0);
    pane.vadjustment().connect_changed(move |scroll| {
        let end = scroll.upper() - scroll.page_size();
        if scroll.value() >= old_end.replace(end) - 1.0 {
            let scroll = scroll.clone();
            // Not during the layout that moved the end.
            gtk::glib::idle_add_local_once(move || scroll.set_value(scroll.upper()));
        }
    });
}

fn button(command: Command) -> gtk::Button {
    let button = gtk::Button::builder().label(command.label()).action_name(keys::action_name(command));
    button.valign(gtk::Align::Center).focus_on_click(false).build()
}

fn icon_button(command: Command, icon: &str) -> gtk::Button {
    with_icon(gtk::Button::new(), command, icon)
}

fn with_icon<B: IsA<gtk::Button> + IsA<gtk::Widget> + IsA<gtk::Actionable>>(
    button: B,
    command: Command,
    icon: &str,
) -> B {
    let keys = keys::accelerators(command).next().and_then(gtk::accelerator_parse);
    let keys = keys.map(|(key, modifiers)| format!(" ({})", gtk::accelerator_get_label(key, modifiers)));
    button.set_icon_name(icon);
    button.set_action_name(Some(&keys::action_name(command)));
    button.set_tooltip_text(Some(&format!("{}{}", command.label(), keys.unwrap_or_default())));
    // The focus stays on the board, where the next key is expected.
    button.set_focus_on_click(false);
    named(button, &command.label())
}

/// A modal window that Esc closes. It has the width and height of `size`, unless its parent is smaller.
fn dialog(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    size: (i32, i32),
    header: &adw::HeaderBar,
    body: &impl IsA<gtk::Widget>,
) -> adw::Window {
    let content = column(0, &[], &[header, body]);
    let window = adw::Window::builder().title(title).transient_for(parent).modal(true).content(&content).build();
    let parent = parent.as_ref();
    // A parent that has not been laid out yet has no size.
    let within = |wanted: i32, room: i32| if room > 0 { wanted.min(room.max(LEAST_WIDTH)) } else { wanted };
    window.set_default_size(within(size.0, parent.width()), within(size.1, parent.height()));
    window.add_controller(on_escape(gtk::NamedAction::new("window.close")));
    window
}

/// A dialog whose header switches between its `pages`.
fn tabbed_dialog(parent: &impl IsA<gtk::Window>, title: &str, size: (i32, i32), pages: &gtk::Stack) -> adw::Window {
    let switcher = gtk::StackSwitcher::builder().stack(pages).css_classes(["compact", "linked"]).build();
    let header = adw::HeaderBar::builder().decoration_layout(":close").title_widget(&switcher);
    dialog(parent, title, size, &header.build(), pages)
}

/// A dialog with Cancel, and a button that calls `accept` and closes it if that gives true. That button's `label` has
/// an access key.
fn form_dialog(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    size: (i32, i32),
    label: &str,
    body: &impl IsA<gtk::Widget>,
    accept: impl Fn() -> bool + 'static,
) -> adw::Window {
    let [cancel, proceed] = [&labels::cancel_with_mnemonic(), label]
        .map(|label| named(gtk::Button::builder().label(label).use_underline(true).build(), &label.replace('_', "")));
    cancel.set_action_name(Some("window.close"));
    proceed.add_css_class("suggested-action");
    let header = adw::HeaderBar::builder().show_start_title_buttons(false).show_end_title_buttons(false).build();
    // Between the two buttons of a narrow dialog, a long title needs two lines.
    let heading = centred(paragraph(title, &["title"]));
    heading.set_natural_wrap_mode(gtk::NaturalWrapMode::None);
    heading.set_justify(gtk::Justification::Center);
    header.set_title_widget(Some(&heading));
    header.pack_start(&cancel);
    header.pack_end(&proceed);
    let window = dialog(parent, title, size, &header, body);
    window.set_default_widget(Some(&proceed));
    GtkWindowExt::set_focus(&window, Some(&proceed));
    proceed.connect_clicked(move |proceed| {
        if let Some(window) = proceed.root().and_downcast::<gtk::Window>() {
            // A number that has been typed counts, though the focus hasn't left it.
            GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
            if accept() {
                window.close();
            }
        }
    });
    window
}

fn on_escape(action: impl IsA<gtk::ShortcutAction>) -> gtk::ShortcutController {
    let escape = gtk::KeyvalTrigger::new(gdk::Key::Escape, gdk::ModifierType::empty());
    let shortcuts = gtk::ShortcutController::new();
    shortcuts.add_shortcut(gtk::Shortcut::new(Some(escape), Some(action)));
    shortcuts
}

/// Says that something could not be done.
pub(crate) fn refuse(parent: &impl IsA<gtk::Window>, heading: &str, cause: &str) {
    let message = adw::MessageDialog::new(Some(parent), Some(heading), Some(cause));
    message.add_response("close", &labels::ok());
    message.set_default_response(Some("close"));
    message.present();
}

/// Asks before something that can't be undone, and sends `event` if the player agrees.
fn confirm(parent: &gtk::Window, [heading, body, answer]: [String; 3], events: &Events, event: Event) {
    let (message, events) = (adw::MessageDialog::new(Some(parent), Some(&heading), Some(&body)), events.clone());
    message.add_responses(&[("close", &labels::cancel()), ("agree", &answer)]);
    message.set_response_appearance("agree", adw::ResponseAppearance::Destructive);
    message.set_default_response(Some("close"));
    message.connect_response(Some("agree"), move |_, _| events.send(event.clone()));
    message.present();
}
