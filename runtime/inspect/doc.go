// Package inspect shows a running app in a browser: the graph of its systems
// with their times, a timeline of each worker, archetypes, entities and
// resources. The page can also pause the app and step it.
//
//	server, err := inspect.Listen(app, ":7070")
//	if err != nil {
//		log.Fatal(err)
//	}
//	defer server.Close()
//	log.Println("inspector at", server.URL())
//
// The app itself reads the world for the page, between frames, from inside
// Update, Step, Draw and Run. So the inspector races with neither systems nor
// the code around them, and it shows nothing new while none of those is called.
// It follows no pointer, slice, map or interface, and calls no method of a value.
//
// # Pause
//
// A pause stops Update and Step. If the app seems to run in a window, because
// its loop calls Draw and waits between draws, they return nil with nothing
// done, and Draw goes on. Otherwise they block until the pause ends, so that a
// headless loop loses no frame. The page shows which, and can choose the other.
//
// # Access
//
// There is no password: whoever can connect can read the world and pause the
// app. To keep web pages from doing so through the user's browser, a request is
// refused if it comes from another origin, or if its Host is other than
// localhost, a loopback address or the address that it came in on.
package inspect
