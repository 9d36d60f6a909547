package secret

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/internal/failtext"
)

// noise returns n random bytes of a set, so that no test needs to hold anything that looks like a secret.
func noise(r *rand.Rand, set chars, n int) string {
	out := make([]byte, 0, n)
	for len(out) < n {
		if c := byte(r.IntN(128)); kinds[c]&set != 0 {
			out = append(out, c)
		}
	}
	return string(out)
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// forms are texts with a secret in the place of each ‹name›. Masked, they have "***" there.
var forms = []string{
	"login was refused with ‹github›.", "TestLogin/with_‹github›_is_refused", `got "a\n‹github›"`, "?q=a%20‹github›", "\x1b[31m‹github›\x1b[0m",
	"test_login[‹aws›-True]", "Credentials(‹aws›, ‹base64›)", "‹aws›:‹base64›", "key ‹azure› failed", "‹jwt›. Next", "id_token=‹jwt›&a=b",
	"aws_secret_access_key=‹base64›", "aws_secret_access_key = ‹base64›", `"SecretAccessKey": "‹base64›"`, "AWS_SESSION_TOKEN: ‹base64›",

	"Authorization: Bearer ‹word›", "authorization: bearer ‹word›", "AUTHORIZATION: TOKEN ‹word›", "Authorization: ‹word›",
	"Authorization: SSWS ‹word› was sent", "Proxy-Authorization: Basic ‹basic›", "Authorization: Bearer ‹uuid›", "Authorization: token ‹hex›",
	"Authorization:Bearer ‹short›", "Authorization: SharedKey ‹word›", "TestCall/Authorization:_Bearer_‹word›", "TestCall/Authorization:_Token_‹word›",
	`{"Authorization":"Token ‹word›","Accept":"*/*"}`, `{\"authorization\": \"Token ‹word›\"}`, `{'Authorization': 'Token ‹word›'}`,
	`[(b'authorization', b'Token ‹word›')]`, `map[Accept:[*/*] Authorization:[Token ‹word›] Host:[a]]`, `{"Authorization"=>"Token ‹word›"}`,
	`http.Header{"Authorization":[]string{"Token ‹word›"}}`, `{Authorization=[Token ‹word›], Accept=[a]}`, `[Authorization:"Token ‹word›"]`,
	`curl -H 'Authorization: Token ‹word›' localhost`, `HTTP_AUTHORIZATION=Token ‹word›`, `headers["Authorization"] = "Token ‹word›"`,
	`Authorization: Token ‹word›\r\nHost: a`, `&quot;Authorization&quot;:&quot;Token ‹word›&quot;`, `Authorization: Token token="‹word›"`,
	`Authorization: Digest username="me", realm="shop", nonce="‹hex›", response="‹hex›"`,
	`Authorization: AWS4-HMAC-SHA256 Credential=‹aws›, Signature=‹hex›`,
	"expected: <Bearer ‹word›> but was: <null>", "sent bearer ‹hex›", "Bearer%20‹word›", "with Basic ‹basic›!",

	"X-API-Key: ‹word›", "x-api-key: ‹uuid›", "map[X-Api-Key:[‹hex›]]", `{"apiKey":"‹word›"}`, "PRIVATE-TOKEN: ‹word›", "Invalid API key: ‹word›",
	"Ocp-Apim-Subscription-Key: ‹hex›", "X-Auth-Token: ‹uuid›", "//localhost/:_authToken=‹uuid›", `{"auth": "‹base64›"}`, "token: ‹word›",
	"Cookie: theme=dark; sid=‹word›; csrf=‹hex›", `{'cookie': 'sid=‹word›'}`, "Set-Cookie: sid=‹word›; Path=/shop/v2; Max-Age=31536000; HttpOnly",

	"postgres://shop:‹short›@db/shop", "GET https://u:‹short›@host/a@b", "redis://:‹short›@cache:6379", "amqp://me@example.com:‹short›@mq",
	"mysql://me:‹awkward›@db/x", "https://‹hex›@example.com/r.git", `https:\/\/me:‹short›@host\/`, "https://‹github›:‹short›@host",
	`Password: (string) (len=32) "‹word›",`, `- (string) (len=13) "Authorization": (string) (len=39) "Bearer ‹word›"`,
	"(string) (len=9) \"X-Api-Key\": ([]string) (len=1) {\n\t-  (string) (len=32) \"‹word›\"",
	"Command '['curl', '-u', 'me:‹short›', 'localhost']'", "get('/', auth=('me', '‹word›'))", "{'auth': ('me', '‹word›')}",
	"dial root:‹short›@tcp(db:3306)/shop", "jdbc:oracle:thin:shop/‹short›@db:1521:x", "curl -s -u me:‹short› localhost",
	"Server=db;User Id=sa;Password=‹short›;Encrypt=true", "Uid=sa; Pwd=‹awkward›; Port=1", "host=db password=‹common› dbname=shop",
	"jdbc:postgresql://db/shop?user=me&password=‹common›&ssl=true", "AccountName=a;AccountKey=‹base64›;EndpointSuffix=b",
	"/a?sv=2022&sig=‹word›", "/a?X-Amz-Signature=‹hex›&b=c", "/a?access_token=‹word›", "/a?b=c&amp;token=‹uuid›", "/a?api_key=‹word›",
	"/login?next=%2Fa%3Fb%3Dc%26access_token%3D‹word›%26d%3De", "?to=%2Fa%3fpassword%3d‹short›&b=c",
	"PGPASSWORD=‹common› psql", `{"password": "‹short›"}`, "User(name=me, password=‹short›)", "password: ‹short›", "login --password ‹short› -v",
	"<password>‹short›</password>", `<add key="ClearTextPassword" value="‹short›" />`, "client_secret=‹word›", `:password=>"‹awkward›"`,
}

// fill returns a form with new secrets in it, and as it should be masked.
func fill(r *rand.Rand, form string) (text, masked string) {
	secrets := map[string]string{
		"word":    noise(r, alnum, 30),
		"short":   "Zq7" + noise(r, alnum, 6),
		"awkward": "Zq7@" + noise(r, alnum, 4) + "!#" + noise(r, alnum, 4),
		"common":  "postgres",
		"hex":     fmt.Sprintf("%016x%016x%08x", r.Uint64(), r.Uint64(), r.Uint32()),
		"uuid":    fmt.Sprintf("%08x-1a2b-4c3d-8e4f-%012x", r.Uint32(), r.Uint64()>>16),
		"base64":  "Zq" + noise(r, alnum|slash, 38),
		"basic":   base64.StdEncoding.EncodeToString([]byte("me:" + noise(r, alnum, 1+r.IntN(20)) + "12")),
		"github":  "gh" + "p_" + noise(r, alnum, 36),
		"aws":     "AK" + "IA" + noise(r, upper|digit, 16),
		"azure":   noise(r, alnum, 52) + "JQQ" + "J99" + noise(r, alnum, 26),
		"jwt":     "ey" + "J" + noise(r, base64URL, 17) + ".ey" + "J" + noise(r, base64URL, 60) + "." + noise(r, base64URL, 43),
	}
	text, masked = form, form
	for name, secret := range secrets {
		text, masked = strings.ReplaceAll(text, "‹"+name+"›", secret), strings.ReplaceAll(masked, "‹"+name+"›", mask)
	}
	return text, masked
}

func TestFormsAreMasked(t *testing.T) {
	m, r := In(nil), seeded(1)
	for _, form := range forms {
		for range 50 {
			text, want := fill(r, form)
			if inText, inName := m.Text(text), m.name(text); inText != want || inName != want {
				t.Errorf("%s\n in a text: %s\n in a name: %s", text, inText, inName)
				break
			}
		}
	}
}

func TestTokensAreMaskedWholeOrCut(t *testing.T) {
	m, r := In(nil), seeded(2)
	for _, form := range tokens {
		for mark := range strings.FieldsSeq(form.marks) {
			token := mark + "7" + noise(r, form.body&^dot, form.size-1)
			head := token[:len(mark)+10]
			for text, want := range map[string]string{
				"got '" + token + "'": "got '***'",
				failtext.Clip("got "+token, 4+len(head)+len(failtext.Mark)): "got ***" + failtext.Mark,
				"'" + head + "..." + token[len(token)-5:] + "' != ''":       "'***' != ''",
			} {
				if got := m.name(text); got != want {
					t.Errorf("%s became %s", text, got)
				}
			}
		}
	}
}

func TestACutSecretIsMasked(t *testing.T) {
	m, r := In([]string{"DEPLOY_TOKEN=tulip-otter-ladder"}), seeded(3)
	for _, before := range []string{"Authorization: Token ", "Bearer ", `{"api_key": "`, "postgres://me:", "Cookie: sid=", "?token=", "ey" + "J"} {
		half := "Zq7" + noise(r, alnum, 5)
		if got := m.Text(before + half + failtext.Mark); strings.Contains(got, half) || !strings.HasSuffix(got, mask+failtext.Mark) {
			t.Errorf("got %s", got)
		}
	}
	for text, want := range map[string]string{
		"got tulip-ott" + failtext.Mark:   "got ***" + failtext.Mark,
		"'tulip-ot...adder' != ''":        "'***' != ''",
		"tulip-otter is a word":           "tulip-otter is a word",
		"gh" + "p_" + noise(r, alnum, 16): mask,
	} {
		if got := m.Text(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

var harmlessTexts = []string{
	"TestBearerTokenIsRefused", "TestAuth/Bearer_token_is_refused_with_401", "TestAuth/Authorization:_rejects_a_missing_header",
	"password: must not be empty", `{"password": "must not be empty"}`, `{"password":["is too short"]}`, `{"password": "required"}`,
	"Basic authentication works", "Basic authentication/authorization", "Basic Auth", "basic HttpClientConfiguration", "Basic UTF8 test",
	"Bearer token is missing", "Bearer authentication", `WWW-Authenticate: Bearer error="invalid_token"`,
	"Authorization: Bearer <token>", "Authorization: Bearer ${TOKEN}", "Authorization: Bearer undefined", "Authorization: Bearer token expired",
	"authorization: failed for user1234", "Authorization: denied", "authorization: code 403", "Cookie: theme=dark; lang=en-US",
	"no commit 9f2c1ab4d5e6f708192a3b4c5d6e7f8091a2b3c4", "id 123e4567-e89b-12d3-a456-426614174000", "token: 123e4567-e89b-12d3-a456-426614174000",
	"h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=", "signature: 9f2c1ab4d5e6f708192a3b4c5d6e7f8091a2b3c4", "key=9f2c1ab4d5e6f708192a3b4c5d6e7f80",
	"docker://alpine:3.18@sha256:9f2c1ab4d5e6f708", "docker://alpine:edge@sha256:9f2c1ab4d5e6f708", "http://localhost:8080/users/me@example.com",
	"ssh://git@example.com:shop/cart@v1", "file://C:/Users/me@home", "http://[::1]:80/@me", "postgres://me:${PASSWORD}@db", "https://me@example.com",
	"unexpected token: IDENTIFIER", "expected token=42", "token=RightParenthesis", `secret: "shop-tls-cert-7d9f8"`, "nextPageToken=CiAKGjBpNDd2Nmp2Zml2cXRw",
	"mscorlib, Culture=neutral, PublicKeyToken=0123456789abcdef", "password=null", "PWD=/home/shop/cart", "password = read_password(user)", "assert password == other1", `["password", "email2"]`,
	"CartTest.testResetPassword:123->check:45 expected", "--- PASS: TestCart2000 (0.00s)", "hash password: bcrypt: too long", "Password::Validator2",
	`expected "password=" in "abc1234"`, "password: 123456", "docker run -u 1000:1000 shop", "login --password-stdin", "--password is required",
	"test_ghp_token_is_refused", "github_pat_is_masked_in_the_output", "glpat-tokens-are-recognised-too", "task_test_9f2c1ab4d5e6f708192a3b4c5d",
	"npm_installsDependenciesFromTheLockFileOnly", "sk-learn-pipeline-with-a-great-many-steps", "SLOVAKIA0123456789ABCDEF", "ASIA PACIFIC",
	"cursor eyJwYWdlIjoyLCJzaXplIjo1MH0", "want -----BEGIN " + "PRIVATE KEY----- or -----END " + "PRIVATE KEY-----", "the PRIVATE KEY is missing",
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	m := In(nil)
	for _, text := range harmlessTexts {
		if got := m.Text(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestWordsAreMaskedInMessagesOnly(t *testing.T) {
	m := In([]string{"PGPASSWORD=postgres"})
	for text, want := range map[string]string{
		"login[password=swordfish]":                "login[password=***]",
		`{"password": "tulip-otter-ladder"}`:       `{"password": "***"}`,
		`password='tulip otter ladder'`:            `password='***'`,
		"Authorization: Token tulip-otter-ladder.": "Authorization: Token ***.",
		"opens postgres":                           "opens ***",
	} {
		if inText, inName := m.Text(text), m.name(text); inText != want || inName != text {
			t.Errorf("%s\n in a text: %s\n in a name: %s", text, inText, inName)
		}
	}
}

func TestPrivateKeys(t *testing.T) {
	m, r := In(nil), seeded(4)
	lines := []string{noise(r, alnum|slash, 64), noise(r, alnum|slash, 64), noise(r, alnum|slash, 64), "Zq7wXk=="}
	for _, label := range []string{"", "RSA ", "OPENSSH "} {
		begin, end := "-----BEGIN "+label+"PRIVATE"+" KEY-----", "-----END "+label+"PRIVATE"+" KEY-----"
		for _, sep := range []string{"\n", "\r\n", `\n`, `\\n`, `\r\n`, " ", "", "\nE       ", "\n- ", "\\n\" +\n  \"", "\n12:00:01 [main] INFO "} {
			body := strings.Join(lines, sep)
			for _, text := range []string{
				begin + sep + body + sep + end,
				begin + sep + "Proc-Type: 4,ENCRYPTED" + sep + "DEK-Info: AES-128-CBC,0123456789ABCDEF0123456789ABCDEF" + sep + sep + body + sep + end,
				begin + sep + lines[0] + sep + lines[1][:20],
				begin + sep + lines[0][:9] + failtext.Mark,
				"..." + body[30:] + sep + end,
			} {
				got := m.Text("bad key " + text + "\nin the request")
				leaks := false
				for _, line := range lines {
					leaks = leaks || contains(got, line[:8], line[len(line)-8:])
				}
				if leaks || !strings.HasPrefix(got, "bad key ") || !strings.HasSuffix(got, "\nin the request") || m.Text(got) != got {
					t.Errorf("%q\nbecame %q", text, got)
				}
			}
		}
	}
	certificate := "-----BEGIN CERTIFICATE-----\n" + strings.Join(lines, "\n") + "\n-----END CERTIFICATE-----"
	if got := m.Text(certificate); got != certificate {
		t.Errorf("a certificate became %q", got)
	}
}

func TestTheEnvironment(t *testing.T) {
	m := In([]string{
		"GH_TOKEN=abcdef123456", "db_password=p@ss word", "DATABASE_URL=postgres://me:s%40lty1@db/x", "SSH_KEY=first line\nsecond line",
		`DB_PASS=p"a\s<s>`, "PWD=/home/shop", "SSH_AUTH_SOCK=/run/agent", "GIT_AUTHOR_NAME=somebody", "API_TOKEN=true", "TOKEN_FILE=/run/token",
		"CODEBUILD_WEBHOOK_HEAD_REF=refs/heads/main", "BITBUCKET_PROJECT_KEY=PAYMENTS",
	})
	for text, want := range map[string]string{
		"PAYMENTS refs/heads/main":                       "PAYMENTS refs/heads/main",
		"bad abcdef123456!":                              "bad ***!",
		`got "p\"a\\s<s>"`:                               `got "***"`,
		"p@ss word or p%40ss+word":                       "*** or ***",
		"?password=p@ss word":                            "?password=***",
		"s@lty1, then second line":                       "***, then ***",
		"/home/shop /run/agent somebody true /run/token": "/home/shop /run/agent somebody true /run/token",
	} {
		if got := m.Text(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAMaskedErrorKeepsItsCause(t *testing.T) {
	m := In([]string{"TOKEN=abcdef123456"})
	if err := m.Error(fmt.Errorf("near abcdef123456: %w", io.EOF)); err.Error() != "near ***: EOF" || !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
	if err := m.Error(nil); err != nil {
		t.Errorf("nil became %v", err)
	}
}
