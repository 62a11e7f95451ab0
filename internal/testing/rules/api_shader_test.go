package rules

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

var (
	shaderComment = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	// A definition starts and ends in the first column.
	shaderDefinition = regexp.MustCompile(`(?ms)^(\w[^{};#]*)\{(.*?)^\}`)
	privateName      = regexp.MustCompile(`(?i)\b_flay`)
	shaderToken      = regexp.MustCompile(`[\w.]+|\S`)
)

// shaderAPI gives each public function and struct with a hash of its body, less comments and spacing.
// A body that uses private names reads the draw list, and may change along with that.
func shaderAPI(file, source string) (lines []string) {
	for _, definition := range shaderDefinition.FindAllStringSubmatch(shaderComment.ReplaceAllString(source, ""), -1) {
		head := strings.Join(strings.Fields(definition[1]), " ")
		if privateName.MatchString(head) {
			continue
		}
		if privateName.MatchString(definition[2]) {
			lines = append(lines, file+": "+head)
			continue
		}
		body := sha256.Sum256([]byte(strings.Join(shaderToken.FindAllString(definition[2], -1), " ")))
		lines = append(lines, fmt.Sprintf("%s: %s { %x }", file, head, body[:6]))
	}
	return lines
}
