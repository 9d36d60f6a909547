package testdelta

// Culprit is the answer to where a test began to fail. Package bisect finds it.
type Culprit struct {
	// ID names the test.
	ID
	// Owners are those that CODEOWNERS names for the test's file.
	Owners []string
	// Forge makes links to the commits.
	Forge Forge
	// Commit is where the failure began. It is empty if there is no such answer, and Why says why.
	Commit string
	Why    string
	// Flake is set if there is no culprit, because the failure is as frequent at the good commit.
	Flake bool
	// Confidence is the chance, from 0 to 1, that the likeliest answer is right.
	Confidence float64
	// Rate is how often the test fails from the culprit on.
	Rate float64
	// Suspects are the commits that may be the culprit, likeliest first.
	Suspects []Suspect
	// Runs is how often the test was run.
	Runs int
}

// Suspect is a commit that may have broken a test.
type Suspect struct {
	ID, Subject, Author string
	Chance              float64
	// Tries counts the test's runs at this commit.
	Tries
}
