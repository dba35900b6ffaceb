//! Enums whose variants can gain fields without breaking a user's program.

/// Declares an enum whose variants must be matched with `..`. Other crates cannot build such a variant, so each has a
/// plain struct of the same name and fields in `$module`, which converts into it.
macro_rules! extensible_enum {
    (
        $(#[$meta:meta])*
        pub enum $name:ident, built from $module:ident {
            $($(#[$doc:meta])* $variant:ident { $($(#[$field_meta:meta])* $field:ident: $of_type:ty),* $(,)? },)*
        } $(wrapping {
            $($(#[$wrapper_doc:meta])* $wrapper:ident($wrapped:ty),)*
        })?
    ) => {
        $(#[$meta])*
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[non_exhaustive] $variant { $($(#[$field_meta])* $field: $of_type),* },)*
            $($($(#[$wrapper_doc])* $wrapper($wrapped),)*)?
        }

        pub mod $module {
            use super::*;

            $(
                pub struct $variant { $(pub $field: $of_type),* }

                #[doc(hidden)]
                impl From<$variant> for $name {
                    fn from($variant { $($field),* }: $variant) -> Self {
                        Self::$variant { $($field),* }
                    }
                }
            )*
        }
    };
}

pub(crate) use extensible_enum;
