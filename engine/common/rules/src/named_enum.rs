/// Declares an enum whose cases have names, as options, records and file names spell them. Cases in a second group,
/// after `and`, belong to one variant and can't be chosen, so `ALL` and `from_name` leave them out.
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $enum:ident { $($(#[$choice_meta:meta])* $choice:ident = $choice_name:literal,)+ }
        $(and { $($(#[$fixed_meta:meta])* $fixed:ident = $fixed_name:literal,)+ })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $enum {
            $($(#[$choice_meta])* $choice,)+
            $($($(#[$fixed_meta])* $fixed,)+)?
        }

        impl $enum {
            /// Every case that can be chosen.
            pub const ALL: [Self; [$($choice_name),+].len()] = [$(Self::$choice),+];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$choice => $choice_name,)+
                    $($(Self::$fixed => $fixed_name,)+)?
                }
            }

            /// Ignores case.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|case| case.name().eq_ignore_ascii_case(name))
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
