//! Rewords the `ron` crate's errors for people who write content.

use ron::error::Error;

use super::tracked::FailedContainer;
use crate::content::suggest::did_you_mean;

pub(super) fn missing_fields(fields: &[&str]) -> String {
    match fields {
        [first @ .., last] if !first.is_empty() => {
            format!("the fields `{}` and `{last}` are missing", first.join("`, `"))
        }
        _ => format!("the field `{}` is missing", fields.concat()),
    }
}

/// The message for `error`. `failed` is the struct or enum that was being read, if that is known.
pub(super) fn describe(error: &Error, failed: Option<FailedContainer>) -> String {
    match (error, failed) {
        (Error::NoSuchStructField { expected, found, .. }, _) => unknown_name_message("field", found, expected),
        (Error::NoSuchEnumVariant { expected, found, .. }, _) => unknown_name_message("choice", found, expected),
        (Error::MissingStructField { field, .. }, _) => missing_fields(&[*field]),
        (Error::DuplicateStructField { field, .. }, _) => format!("the field `{field}` is given twice"),
        (Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) | Error::InvalidIdentifier(_), _) => match failed {
            Some(FailedContainer::Enum { variants }) => {
                format!("expected one of these, without quotes: {}", variants.join(", "))
            }
            Some(FailedContainer::Struct { fields, .. }) => {
                format!("expected the name of a field, without quotes, and `:`; one of: {}", fields.join(", "))
            }
            None => "expected the name of a field, without quotes, and `:`, or else a closing `)`".into(),
        },
        (
            Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. },
            Some(FailedContainer::Struct { fields, .. }),
        ) => format!("expected `(`, and then fields such as: {}", fields.join(", ")),
        (Error::ExpectedStructName(name), _) => {
            format!("this file enables `explicit_struct_names`, so `{name}` belongs before this `(`")
        }
        (Error::ExpectedDifferentLength { expected, found }, _) => {
            match expected.split(' ').find_map(|word| word.parse::<usize>().ok()) {
                Some(count) => format!("expected {count} values between these brackets, not {found}"),
                None => format!("{found} is the wrong number of values between these brackets"),
            }
        }
        (Error::InvalidValueForType { expected, found }, _) if expected.contains("integer") => {
            format!("{found} is not a whole number that fits here")
        }
        (Error::InvalidValueForType { found, .. }, _) => format!("{found} does not belong here"),
        (Error::InvalidIntegerDigit { digit, .. }, _) => format!("`{digit}` does not belong in a whole number"),
        (Error::NoSuchExtension(name), _) => unknown_name_message(
            "extension",
            name,
            &["implicit_some", "unwrap_newtypes", "unwrap_variant_newtypes", "explicit_struct_names"],
        ),
        (Error::UnexpectedChar(found), _) if "“”„‘’".contains(*found) => {
            format!("`{found}` is a curly quote; write a straight one, \" or '")
        }
        (Error::UnexpectedChar(found), _) => format!("expected a value, not {found:?}"),
        _ => fixed_text(error).map_or_else(|| error.to_string(), String::from),
    }
}

fn fixed_text(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::Eof => "the file ends too soon; a value, or a closing bracket or quote, is missing",
        Error::ExpectedArray => "expected a list in `[` and `]`",
        Error::ExpectedArrayEnd => "expected `,` or a closing `]`",
        Error::ExpectedMap => "expected `{`, and then entries such as `\"name\": value`",
        Error::ExpectedMapEnd => "expected `,` or a closing `}`",
        Error::ExpectedMapColon => "expected `:` between the name and its value",
        Error::ExpectedComma => "expected `,` or a closing bracket",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
            "expected `(`"
        }
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => "expected a closing `)`",
        Error::ExpectedUnit => "expected `()`",
        Error::ExpectedOption => "expected `None` or a value",
        Error::ExpectedBoolean => "expected `true` or `false`",
        Error::ExpectedChar => "expected one character in single quotes, such as 'a'",
        Error::ExpectedString => "expected text in double quotes, such as \"rat\"",
        Error::ExpectedStringEnd => "this text has no closing `\"`",
        Error::ExpectedFloat | Error::FloatUnderscore | Error::UnderscoreAtBeginning => {
            "expected a number, such as 1.5"
        }
        Error::ExpectedInteger => "expected a whole number",
        Error::IntegerOutOfBounds => "this number is out of range",
        Error::ExpectedAttribute | Error::ExpectedAttributeEnd => {
            "expected `#![enable(...)]`; a comment starts with `//`, not `#`"
        }
        Error::UnclosedBlockComment => "this comment has no closing `*/`",
        Error::UnclosedLineComment => "the file ends in this comment; a closing bracket is missing",
        Error::TrailingCharacters => "expected nothing more here; a bracket above may close too soon",
        Error::ExpectedRawValue | Error::ExpectedByteLiteral | Error::ExpectedByteString => "expected one value here",
        Error::ExceededRecursionLimit => "brackets are nested too deeply here; use fewer levels",
        _ => return None,
    })
}

fn unknown_name_message(noun: &str, found: &str, expected: &[&str]) -> String {
    match did_you_mean(found, expected.iter().copied()) {
        hint if hint.is_empty() => {
            format!("there is no {noun} `{found}` here; expected one of: {}", expected.join(", "))
        }
        hint => format!("there is no {noun} `{found}` here{hint}"),
    }
}
