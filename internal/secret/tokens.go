package secret

import "strings"

// token is a form that its issuer marks with a fixed text.
type token struct {
	marks string // with spaces between them
	body  chars
	size  int // the least length of the body after the mark
	place place
}

// place says where a token's mark stands, and how much it proves.
type place uint8

const (
	prefix     place = iota
	weakPrefix       // other words and ids begin with it too
	infix            // the body lies on both sides
)

var tokens = []token{
	// Clouds
	{"AKIA ASIA", upper | digit, 16, prefix}, // AWS
	{"ABIA ACCA", upper | digit, 16, weakPrefix},
	{"ABSK", base64Std, 100, weakPrefix},
	{"bedrock-api-key-", base64Std, 100, prefix},
	{"AIza", base64URL, 35, prefix}, // Google
	{"GOCSPX-", base64URL, 28, prefix},
	{"ya29.", dotted, 20, prefix},
	{"1//0", base64URL, 40, weakPrefix},
	{"JQQJ99", base64Std, 18, infix}, // Azure
	{"7Q~ 8Q~", dotted | tilde, 31, infix},
	{"LTAI", alnum, 20, weakPrefix},                  // Alibaba
	{"dop_v1_ doo_v1_ dor_v1_", alnum, 64, prefix},   // DigitalOcean
	{"HRKU-", base64URL, 36, prefix},                 // Heroku
	{"fo1_ fm2_", base64URL | base64Std, 43, prefix}, // Fly.io
	{"sha256~", base64URL, 43, prefix},               // OpenShift
	{"dapi", lower | digit, 32, weakPrefix},          // Databricks
	{"pscale_tkn_ pscale_pw_ pscale_oauth_", dotted, 32, prefix},

	// Forges and CI
	{"ghp_ gho_ ghu_ ghr_", alnum, 36, prefix},
	{"ghs_", dotted, 36, prefix}, // which may hold a JWT
	{"github_pat_", base64URL, 82, prefix},
	{"glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glimt- gloas- glsoat- glffct- glagent- GR1348941", dotted, 20, prefix},
	{"ATATT3 ATCTT3", base64URL | equals, 100, prefix}, // Atlassian
	{"ATBB", alnum, 28, weakPrefix},
	{"CCIPAT_ CCIPRJ_", base64URL, 40, prefix}, // CircleCI
	{"bkua_", alnum, 40, prefix},               // Buildkite
	{"squ_ sqp_ sqa_", alnum, 40, prefix},      // SonarQube

	// Registries
	{"npm_", alnum, 36, weakPrefix},
	{"pypi-AgE", base64URL, 50, prefix},
	{"dckr_pat_ dckr_oat_", base64URL, 27, prefix},
	{"cio", alnum, 32, weakPrefix}, // crates.io
	{"rubygems_", alnum, 48, prefix},
	{"oy2", lower | digit, 43, weakPrefix}, // NuGet
	{"CLOJARS_", alnum, 60, prefix},
	{"AKCp cmVmdGtu", alnum, 56, prefix}, // Artifactory
	{"hf_", alnum, 34, weakPrefix},       // Hugging Face

	// Services
	{"xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxc- xapp-", base64URL, 20, prefix}, // Slack
	{"hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/", alnum | slash, 40, prefix},
	{"discord.com/api/webhooks/ discordapp.com/api/webhooks/", base64URL | slash, 60, prefix},
	{"sk_live_ sk_test_ rk_live_ rk_test_ whsec_", alnum, 24, prefix}, // Stripe
	{"sk-proj- sk-svcacct- sk-admin- sk-ant- sk-or-", base64URL, 40, prefix},
	{"sk- gsk_ xai- pplx-", alnum, 32, weakPrefix}, // OpenAI, Groq, xAI, Perplexity
	{"SG.", dotted, 66, weakPrefix},                // SendGrid
	{"xkeysib-", base64URL, 64, prefix},            // Brevo
	{"shpat_ shpca_ shppa_ shpss_", alnum, 32, prefix},
	{"sq0atp- sq0csp-", base64URL, 22, prefix},
	{"sntrys_ sntryu_", base64URL | base64Std, 64, prefix},
	{"glsa_ glc_", base64URL | base64Std, 32, prefix}, // Grafana
	{"dt0c01.", dotted, 64, prefix},                   // Dynatrace
	{"PMAK-", base64URL, 59, prefix},                  // Postman
	{"lin_api_ ntn_", alnum, 40, prefix},              // Linear, Notion
	{"pul-", lower | digit, 40, weakPrefix},           // Pulumi

	// Stores of secrets
	{"hvs. hvb. hvr.", base64URL, 24, prefix}, // Vault
	{".atlasv1.", base64URL, 60, infix},       // Terraform
	{"dp.pt. dp.st. dp.sa. dp.ct.", dotted, 40, prefix},
	{"ops_eyJ", base64URL | base64Std, 100, prefix}, // 1Password
	{"AGE-SECRET-KEY-1", upper | digit, 58, prefix},

	// Private keys in PEM, encoded once more: plain, RSA, EC and OpenSSH
	{"LS0tLS1CRUdJTiBQUklWQVRF LS0tLS1CRUdJTiBSU0EgUFJJ LS0tLS1CRUdJTiBFQyBQUklW LS0tLS1CRUdJTiBPUEVOU1NI", base64Std, 64, prefix},
}

func tokenRules() []rule {
	rules := []rule{{anchor: "eyJ", find: findJWT}}
	for _, t := range tokens {
		for mark := range strings.FieldsSeq(t.marks) {
			rules = append(rules, rule{anchor: mark, find: t.find})
		}
	}
	return rules
}

// The least that is left of a body that was cut short, with and without a mark that says so.
const (
	minMarked   = 4
	minUnmarked = 12
)

func (t token) find(in input, at span) []span {
	text := in.text
	if t.place != infix && !t.canBegin(text, at.start) {
		return nil
	}
	end := t.bodyEnd(text, at.end)
	body, cut := text[at.end:end], cutMark(text[end:]) > 0
	var found bool
	switch {
	case len(body) >= t.size:
		found = t.place == infix || t.place == prefix && alnum.all(body) || !wordy(body)
	case cut:
		found = !wordy(body) && (len(body) >= minCut || len(body) >= minMarked && t.place != weakPrefix)
	default:
		found = t.place == prefix && len(body) >= minUnmarked && random(body)
	}
	if !found {
		return nil
	}
	if t.place == infix {
		at.start = (t.body &^ equals).start(text, at.start, long)
	}
	spans := []span{{at.start, t.tailEnd(text, end)}}
	if mark := text[at.start:at.end]; mark == "AKIA" || mark == "ASIA" {
		spans = append(spans, awsSecretAfter(text, spans[0].end)...)
	}
	return spans
}

// canBegin reports whether i is not in the middle of a word.
func (t token) canBegin(text string, i int) bool {
	same := kinds[text[i]]
	if t.place == weakPrefix {
		same = alnum
	}
	return !same.at(text, i-1) || afterEscape(text, i)
}

// bodyEnd returns the end of the body at i. A dot that ends a sentence or marks a cut is no part of it.
func (t token) bodyEnd(text string, i int) int {
	for t.body.at(text, i) && (text[i] != '.' || !strings.HasPrefix(text[i:], "...") && t.body.at(text, i+1)) {
		i++
	}
	return i
}

// tailEnd returns the end of what a runner kept of a body after cutting out its middle at i, or else i.
func (t token) tailEnd(text string, i int) int {
	if after := i + cutMark(text[i:]); after > i && t.bodyEnd(text, after) > after {
		return t.bodyEnd(text, after)
	}
	return i
}

// awsSecretAfter finds the secret that follows a key id closely. It has no mark of its own.
func awsSecretAfter(text string, from int) []span {
	const size, reach = 40, 64
	text = text[:min(len(text), from+reach+size+1)]
	for i := from; i < from+reach; i++ {
		start := i
		i = (alnum | slash).end(text, i)
		if i-start == size && kindsIn(text[start:i])&letter == letter && !wordy(text[start:i]) {
			return []span{{start, i}}
		}
	}
	return nil
}

// findJWT finds JSON in base64 with more parts after a dot. Without them it may be any data, such as a cursor.
func findJWT(in input, at span) []span {
	jwt, text := token{body: dotted}, in.text
	head := base64URL.end(text[:min(len(text), at.end+long)], at.end)
	if head-at.end < minMarked || !jwt.canBegin(text, at.start) {
		return nil
	}
	for n := 0; n < 2 && isAt(text, head, "="); n++ {
		head, jwt.body = head+1, dotted|equals
	}
	if cutMark(text[head:]) == 0 && (head-at.end < minCut || !isAt(text, head, ".") || !dotted.at(text, head+1)) {
		return nil
	}
	return []span{{at.start, jwt.tailEnd(text, jwt.bodyEnd(text, at.end))}}
}
