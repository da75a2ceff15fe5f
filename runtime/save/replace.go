package save

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// replaceFile writes a draft beside the file, and renames it. It keeps the
// permissions of the old file, and any link that leads to it.
func replaceFile(path string, write func(io.Writer) error) error {
	path, old, err := resolve(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	removeAbandoned(dir)
	f, release, err := createDraft(dir)
	if err != nil {
		return err
	}
	defer release()
	// Both fail, harmlessly, once the file is in its place.
	defer os.Remove(f.Name())
	defer f.Close()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	if err := write(f); err != nil {
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), path); err != nil {
		return err
	}
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync() // makes the new name durable, where the system can
		_ = d.Close()
	}
	return nil
}

// maxLinks is how many links in a row are followed.
const maxLinks = 255

// resolve follows links to the name of a file, which need not exist. It describes the file if it does.
func resolve(path string) (string, fs.FileInfo, error) {
	for range maxLinks {
		// Cleaning the path first would take link/.. for the directory that holds the link.
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", nil, err
		}
		path = filepath.Join(dir, name)
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil, nil
		case err != nil || info.Mode().IsRegular():
			return path, info, err
		case info.Mode()&fs.ModeSymlink == 0:
			return "", nil, errors.New("it is not a regular file; give the name of one")
		}
		path, err = os.Readlink(path)
		if err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(path) {
			path = dir + string(filepath.Separator) + path
		}
	}
	return "", nil, errors.New("its links lead in a circle; remove one")
}

// draftName matches the names that createDraft gives, and no name that a person would.
var draftName = regexp.MustCompile(`^\.save-[A-Z2-7]{26,}$`)

// createDraft returns a new file, which counts as in use until release is called or the process ends.
func createDraft(dir string) (f *os.File, release func(), err error) {
	for {
		f, err := os.OpenFile(filepath.Join(dir, ".save-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, nil, err
		}
		release := hold(f.Name())
		// Until it was held, another writer could take it for abandoned.
		if _, err := os.Lstat(f.Name()); !errors.Is(err, fs.ErrNotExist) {
			return f, release, nil
		}
		release()
		_ = f.Close()
	}
}

// removeAbandoned removes the drafts of writers that were killed. Failing to is no reason not to save.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if e.Type().IsRegular() && draftName.MatchString(e.Name()) {
			removeUnheld(filepath.Join(dir, e.Name()))
		}
	}
}
