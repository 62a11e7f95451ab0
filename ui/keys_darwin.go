//go:build cgo && !ios

package ui

/*
#cgo CFLAGS: -x objective-c
#cgo LDFLAGS: -framework AppKit

#import <AppKit/AppKit.h>

static void route_quit(void) {
	dispatch_async(dispatch_get_main_queue(), ^{
		for (NSMenuItem *title in [[NSApp mainMenu] itemArray]) {
			for (NSMenuItem *item in [[title submenu] itemArray]) {
				if ([item action] == @selector(terminate:)) {
					[item setAction:@selector(performClose:)];
				}
			}
		}
	});
}
*/
import "C"

// routeQuit makes Cmd+Q close the window, which asks about unsaved work. Gio's own menu ends the process at once.
func routeQuit() { C.route_quit() }

func noteTyping(bool) {}
