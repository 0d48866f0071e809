//! A tree of elements, with what each control does. Text is only ever a text node or an attribute's value.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Map, Value, json};
use sower_model::Event;
use sower_model::board::scene::Scene;

use crate::painter::Picture;
use crate::runtime::Runtime;

/// It gets the control's value. For a click that is how many clicks have come in a row, and the place within the element.
pub(crate) type Handler = Box<dyn Fn(&mut Runtime, &str)>;

#[derive(Default)]
pub(crate) struct Rendering {
    pub json: String,
    pub handlers: Vec<Handler>,
    pub pictures: Vec<Picture>,
    pub scene: Scene,
}

/// One with no tag is its text alone.
#[derive(Default)]
pub(super) struct Node {
    tag: &'static str,
    text: String,
    attributes: Map<String, Value>,
    handlers: BTreeMap<&'static str, Handler>,
    picture: Option<Picture>,
    children: Vec<Node>,
}

/// `kind` is a tag, perhaps followed by classes, as in `p.quiet`.
pub(super) fn el(kind: &'static str) -> Node {
    let (tag, classes) = kind.split_once('.').unwrap_or((kind, ""));
    let node = Node { tag, ..Node::default() };
    if classes.is_empty() { node } else { node.attr("class", classes.replace('.', " ")) }
}

/// An element with this text, or nothing if that is empty.
pub(super) fn text(kind: &'static str, text: impl Into<String>) -> Node {
    let text = text.into();
    if text.is_empty() { Node::default() } else { el(kind).text(text) }
}

pub(super) fn picture(picture: Picture, description: &str) -> Node {
    let mut hasher = DefaultHasher::new();
    format!("{picture:?}").hash(&mut hasher);
    let canvas = el("canvas").attr("role", "img").name(description).attr("data-look", hasher.finish().to_string());
    Node { picture: Some(picture), ..canvas }
}

impl Node {
    pub(super) fn attr(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.attributes.insert(name.to_owned(), value.into());
        self
    }

    /// What a screen reader calls it.
    pub(super) fn name(self, name: impl Into<String>) -> Self {
        self.attr("aria-label", name.into())
    }

    pub(super) fn class(self, class: &str, applies: bool) -> Self {
        let old = self.attributes.get("class").and_then(Value::as_str).unwrap_or_default().to_owned();
        if applies { self.attr("class", format!("{old} {class}")) } else { self }
    }

    pub(super) fn text(self, text: impl Into<String>) -> Self {
        self.child(Self { text: text.into(), ..Self::default() })
    }

    pub(super) fn child(self, child: Self) -> Self {
        self.with([child])
    }

    pub(super) fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Nothing still holds its place among its siblings, so that they keep their elements and the focus.
    pub(super) fn only(self, is_shown: bool) -> Self {
        if is_shown { self } else { Self::default() }
    }

    pub(super) fn on(mut self, event: &'static str, handle: impl Fn(&mut Runtime, &str) + 'static) -> Self {
        let earlier = self.handlers.remove(event);
        let both = move |runtime: &mut Runtime, value: &str| {
            earlier.as_ref().inspect(|earlier| earlier(runtime, value));
            handle(runtime, value);
        };
        self.handlers.insert(event, Box::new(both));
        self
    }

    /// As [`Self::does`], before whatever it does already.
    pub(super) fn first_does(mut self, act: impl Fn(&mut Runtime) + 'static) -> Self {
        match self.handlers.remove("click") {
            Some(later) => self.does(act).on("click", later),
            None => self.does(act),
        }
    }

    pub(super) fn does(self, act: impl Fn(&mut Runtime) + 'static) -> Self {
        self.on("click", move |runtime, _| act(runtime))
    }

    pub(super) fn sends(self, event: impl Into<Event>) -> Self {
        let event = event.into();
        self.does(move |runtime| runtime.send(event.clone()))
    }

    /// As `[tag, attributes, handlers, children]`, where each handler is its number in `rendering`.
    pub(super) fn lower(mut self, rendering: &mut Rendering) -> Value {
        if self.tag.is_empty() {
            return if self.text.is_empty() { Value::Null } else { self.text.into() };
        }
        if let Some(picture) = self.picture {
            self.attributes.insert("data-picture".to_owned(), rendering.pictures.len().into());
            rendering.pictures.push(picture);
        }
        let number = |(event, handler): (&str, Handler)| {
            rendering.handlers.push(handler);
            (event.to_owned(), (rendering.handlers.len() - 1).into())
        };
        let handlers: Map<_, _> = self.handlers.into_iter().map(number).collect();
        let children = self.children.into_iter().map(|child| child.lower(rendering)).collect();
        Value::Array(vec![
            json!(self.tag),
            Value::Object(self.attributes),
            Value::Object(handlers),
            Value::Array(children),
        ])
    }
}
