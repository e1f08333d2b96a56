//! Has cargo rebuild the executable when a file in the embedded content folders is added or changed, and gives
//! the Windows executable its icon.

fn main() {
    for folder in ["assets", "rooms", "levels"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed=packaging/icon.ico");
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("packaging/icon.ico").set("ProductName", "MicroRogue").set("FileDescription", "MicroRogue");
        resource.compile().expect("the icon needs rc.exe from the Windows SDK, or windres from MinGW");
    }
}
