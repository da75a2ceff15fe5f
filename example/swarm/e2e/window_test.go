package e2e

import (
	"bufio"
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

var window = flag.Bool("window", false, "play the game in a window; needs Xvfb, xdotool and OpenGL")

// An xServer is a display of the test's own, so that no key reaches the user's windows.
type xServer struct {
	t            *testing.T
	dir, display string
}

func newXServer(t *testing.T) *xServer {
	d := &xServer{t: t, dir: t.TempDir()}
	x := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset", "-fbdir", d.dir)
	out, err := x.StdoutPipe()
	require.NoError(t, err)
	d.start(x)
	number, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	d.display = ":" + strings.TrimSpace(number)
	return d
}

func (d *xServer) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = d.dir, append(os.Environ(), "DISPLAY="+d.display), os.Stderr
	return cmd
}

// start runs cmd until stop is called or the test ends.
func (d *xServer) start(cmd *exec.Cmd) (stop func()) {
	require.NoError(d.t, cmd.Start())
	stop = func() {
		cmd.Process.Signal(os.Interrupt)
		cmd.Wait()
	}
	d.t.Cleanup(stop)
	return stop
}

func (d *xServer) xdotool(args ...string) { require.NoError(d.t, d.command("xdotool", args...).Run()) }

func (d *xServer) await(what string, done func() bool) {
	require.Eventually(d.t, done, 2*time.Minute, 200*time.Millisecond, what)
}

// showsWalls reports whether the screen has many pixels of the walls' colour.
func (d *xServer) showsWalls() bool {
	screen, _ := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	return bytes.Count(screen, []byte{102, 64, 51}) > 1000 // blue, green, red
}

func (d *xServer) slot() string { return filepath.Join(d.dir, "swarm.save") }

// save presses F5, and returns the world in the slot: that of an earlier press if the game is slow, or an empty one.
func (d *xServer) save() *ecs.World {
	w := ecs.NewWorld()
	if d.command("xdotool", "key", "F5", "sleep", "0.3").Run() != nil || save.ReadFile(d.slot(), w) != nil {
		return ecs.NewWorld()
	}
	return w
}

func onTheRight(w *ecs.World) bool { return ecs.Resource[sim.Quarry](w).X > sim.Width/2+50 }

// TestWindow plays with real key presses, and sees their effect in the quick save.
func TestWindow(t *testing.T) {
	if !*window {
		t.Skip("needs -window")
	}
	d := newXServer(t)
	program := filepath.Join(d.dir, "swarm")
	out, err := exec.Command("go", "build", "-o", program, "..").CombinedOutput()
	require.NoError(t, err, "%s", out)

	stop := d.start(d.command(program, "-seed", "1", "-horde", "0"))
	d.await("the picture", d.showsWalls)
	d.xdotool("key", "space", "keydown", "d")
	d.await("walking right", func() bool { return onTheRight(d.save()) })
	d.xdotool("keyup", "d", "key", "p")
	var paused *ecs.World
	d.await("the pause", func() bool {
		paused = d.save()
		return ecs.State[sim.Mode](paused) == sim.Paused
	})
	file, err := os.ReadFile(d.slot())
	require.NoError(t, err)

	// A new game never gets to the right without a key, so only a load can put it there.
	// A slow one may meet several keys in a frame and obey only one. It is then started again, and given more time.
	for _, seconds := range []string{"0.5", "2", "8"} {
		stop()
		d.await("the window to close", func() bool { return !d.showsWalls() })
		require.NoError(t, os.WriteFile(d.slot(), file, 0o666))
		stop = d.start(d.command(program, "-seed", "1", "-horde", "0"))
		d.await("another picture", d.showsWalls)
		for _, key := range []string{"F9", "space", "F5"} {
			d.xdotool("key", key, "sleep", seconds)
		}
		if w := d.save(); ecs.Resource[sim.Game](w).Clock > ecs.Resource[sim.Game](paused).Clock && onTheRight(w) {
			return
		}
	}
	t.Fatal("the loaded game does not go on")
}
