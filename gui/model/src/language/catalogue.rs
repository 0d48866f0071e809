//! The translations of one PO file.

use std::borrow::Cow;
use std::collections::HashMap;

use sower_text::Catalogue;

use super::plural::PluralRule;

/// With no translations, it leaves everything in English.
#[derive(Default)]
pub(super) struct PoCatalogue {
    /// The forms of each translation, by its context and its English.
    forms: HashMap<(String, String), Vec<String>>,
    rule: PluralRule,
}

impl PoCatalogue {
    pub(super) fn parse(po: &str) -> Result<Self, String> {
        let file = polib::po_file::parse_from_reader(po.as_bytes()).map_err(|error| error.to_string())?;
        let rule = PluralRule::parse(&file.metadata.plural_rules.expr).ok_or("its plural rule makes no sense")?;
        let finished = file.messages().filter(|message| message.is_translated() && !message.is_fuzzy());
        let forms = finished.filter_map(|message| {
            let forms =
                message.msgstr().map(|only| vec![only.to_owned()]).or_else(|_| message.msgstr_plural().cloned());
            Some(((message.msgctxt().unwrap_or_default().to_owned(), message.msgid().to_owned()), forms.ok()?))
        });
        Ok(Self { forms: forms.collect(), rule })
    }
}

impl Catalogue for PoCatalogue {
    fn find(&self, context: &str, text: &str, plural: Option<(&str, u64)>) -> Option<Cow<'_, str>> {
        let forms = self.forms.get(&(context.to_owned(), text.to_owned()))?;
        forms.get(plural.map_or(0, |(_, count)| self.rule.form(count))).map(Cow::from)
    }
}
