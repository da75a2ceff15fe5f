// Package browsertest tries the inspector's page in headless Chromium. It is a
// module of its own, so that the main one needs only Go.
//
// The tests look for the browser on PATH, or take it from $CHROMIUM. With
// -shots DIR they save a picture of each view, and -patience shortens the wait for a failure.
package browsertest
