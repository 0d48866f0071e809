"""A window from which one file can be dragged, as from a file manager."""

import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uri = Gio.File.new_for_path(sys.argv[1]).get_uri()
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(f"{uri}\r\n".encode())))
window = Gtk.Window(title="Drag Source", decorated=False, default_width=100, default_height=100)
window.add_controller(source)
window.present()
GLib.MainLoop().run()
