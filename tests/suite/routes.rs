//! Tests of choosing where a run goes, with the real executable.

use serde_json::json;

use crate::sandbox::run_without_files;

#[test]
fn a_run_starts_on_the_route_and_in_the_room_that_it_is_given() {
    let report =
        |arguments: &str| run_without_files(&format!("simulate --format json {arguments}")).json_lines().remove(0);
    for level in ["prison", "sluice"] {
        assert_eq!(report(&format!("--route {level},railhead --ticks 300"))["route"], json!([level]));
    }
    let bosses = report("--level library --room boss --invulnerable --ticks 300")["bosses"].take();
    assert_eq!(bosses.as_object().unwrap().len(), 1);
}

#[test]
fn an_impossible_route_or_room_is_refused_with_the_cause() {
    for (arguments, cause) in [
        ("--route sluce", "sluice"),
        ("--route crypt,caves", "crypt"),
        ("--level caves --room prison/chapel", "chapel"),
    ] {
        let output = run_without_files(&format!("simulate {arguments}"));
        output.assert_failed_with(&[cause]);
    }
}
