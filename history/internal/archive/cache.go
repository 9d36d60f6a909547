package archive

import "sync"

// cacheBytes bounds the decoded files of one kind that an Archive keeps for its next call.
const cacheBytes = 192 << 20

// cache holds decoded files by name. Files never change, so nothing in it goes
// stale, and it is simply emptied when it is full. The zero value is empty.
type cache[T interface{ Size() int }] struct {
	mu      sync.Mutex
	files   map[string]T
	bytes   int
	reading map[string]func() (T, error)
}

// ready returns a file if it has been read, and otherwise the zero value.
func (c *cache[T]) ready(name string) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.files[name]
}

// get calls read once, however many goroutines ask for a file. Errors are not kept.
func (c *cache[T]) get(name string, read func() (T, error)) (T, error) {
	c.mu.Lock()
	if file, ok := c.files[name]; ok {
		c.mu.Unlock()
		return file, nil
	}
	once := c.reading[name]
	if once == nil {
		once = sync.OnceValues(func() (T, error) {
			file, err := read()
			c.keep(name, file, err)
			return file, err
		})
		if c.reading == nil {
			c.reading = map[string]func() (T, error){}
		}
		c.reading[name] = once
	}
	c.mu.Unlock()
	return once()
}

// add keeps a file that was not read from the store.
func (c *cache[T]) add(name string, file T) { c.keep(name, file, nil) }

func (c *cache[T]) keep(name string, file T, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if delete(c.reading, name); err != nil {
		return
	}
	if c.bytes += file.Size(); c.bytes > cacheBytes || c.files == nil {
		c.files, c.bytes = map[string]T{}, file.Size()
	}
	c.files[name] = file
}
