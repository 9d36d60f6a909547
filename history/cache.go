package history

import "sync"

// cacheBytes bounds the decoded files of one kind that a History keeps for its next call.
const cacheBytes = 192 << 20

// cache holds decoded files by name. Files never change, so nothing in it goes
// stale, and it is simply emptied when it is full. The zero value is empty.
type cache[T interface{ Size() int }] struct {
	mu    sync.Mutex
	files map[string]func() (T, error)
	bytes int
}

// get calls read once, however many goroutines ask for a file. Errors are not kept.
func (c *cache[T]) get(name string, read func() (T, error)) (T, error) {
	c.mu.Lock()
	once := c.files[name]
	if once == nil {
		once = sync.OnceValues(func() (T, error) {
			file, err := read()
			c.mu.Lock()
			defer c.mu.Unlock()
			if err != nil {
				delete(c.files, name)
			} else if c.bytes += file.Size(); c.bytes > cacheBytes {
				c.files, c.bytes = nil, 0
			}
			return file, err
		})
		if c.files == nil {
			c.files = map[string]func() (T, error){}
		}
		c.files[name] = once
	}
	c.mu.Unlock()
	return once()
}
