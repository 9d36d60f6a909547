package tempdir

// watch does nothing: on Windows, a killed process leaves its folders behind.
func watch(string) (unwatch func()) { return func() {} }
