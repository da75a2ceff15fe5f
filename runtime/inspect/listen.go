package inspect

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A Server serves the inspector of one app. Any goroutine may call its methods.
type Server struct {
	handler *handler
	server  *http.Server
	url     string
	stopped chan struct{}
}

// Listen serves [Handler] at addr, in the background. Without a host, as in
// ":7070", it listens on loopback only; other machines get in only if addr names
// their way in, as "0.0.0.0:7070" does. An empty addr picks a free port on loopback.
func Listen(app *ecs.App, addr string) (*Server, error) {
	if app == nil {
		return nil, errors.New("inspect: Listen needs an app; make one with ecs.NewApp")
	}
	addr, err := loopbackByDefault(addr)
	if err != nil {
		return nil, err
	}
	l, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("inspect: %w", err)
	}
	at := *l.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	h := newHandler(app)
	s := &Server{
		handler: h,
		server:  &http.Server{Handler: h, ReadHeaderTimeout: 10 * time.Second},
		url:     "http://" + at.String() + "/",
		stopped: make(chan struct{}),
	}
	go func() {
		defer close(s.stopped)
		_ = s.server.Serve(l) // it logs the failures that it outlives, and ends when closed
	}()
	return s, nil
}

func loopbackByDefault(addr string) (string, error) {
	if addr == "" {
		addr = ":0"
	}
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return "", fmt.Errorf(`inspect: cannot listen on %q; give a port, as in ":7070", or a host and a port`, addr)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

// URL returns the address of the page.
func (s *Server) URL() string { return s.url }

// Close stops serving, and ends any pause.
func (s *Server) Close() error {
	err := s.server.Close()
	<-s.stopped
	// A request that was under way must not pause an app that nobody can resume.
	s.handler.close()
	return err
}
