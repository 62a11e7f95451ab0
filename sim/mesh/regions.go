package mesh

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/sim/mesh/internal/rig"
	"github.com/flaybench/flaybench/sim/tissue"
)

// Regions returns each joint's region. It is guessed from the joints' names or,
// if they say too little, from the shape of the skeleton. An override names a
// joint, and also holds for all below it that have none of their own. A name
// that no joint has is an error.
func (m *Mesh) Regions(overrides map[string]tissue.Region) ([]tissue.Region, error) {
	return internalMesh{m}.RegionsUnder(1, overrides)
}

// RegionsUnder is [Mesh.Regions] under a version of the atlas. From version 2 on
// the guesses follow the landmarks.
func (m internalMesh) RegionsUnder(atlasVersion int, overrides map[string]tissue.Region) ([]tissue.Region, error) {
	joints := m.geometry.Joints
	if err := checkJointNames(joints, slices.Sorted(maps.Keys(overrides))); err != nil {
		return nil, err
	}
	regions := regionsByName(joints)
	if !slices.Contains(regions, tissue.Limb) {
		m.guessByShape(regions)
	}
	if atlasVersion >= 2 {
		m.body().correctRegions(regions)
	}
	overridden := make([]bool, len(joints))
	for i, joint := range joints {
		if region, ok := overrides[joint.Name]; ok {
			regions[i], overridden[i] = min(region, tissue.Head), true
		} else if joint.Parent >= 0 && overridden[joint.Parent] {
			regions[i], overridden[i] = regions[joint.Parent], true
		}
	}
	return regions, nil
}

// correctRegions leaves alone only a thing without landmarks. Tails and wings are limbs.
func (b *body) correctRegions(regions []tissue.Region) {
	for joint, role := range b.plan.Roles {
		switch {
		case role.Landmark == rig.None:
		case role.Landmark == rig.Head || role.Landmark == rig.Neck:
			regions[joint] = tissue.Head
		case role.Landmark == rig.Belly && !role.Outlying:
			regions[joint] = tissue.Torso
		default:
			regions[joint] = tissue.Limb
		}
	}
}

// checkJointNames reports the first few names that no joint has.
func checkJointNames(joints []Joint, names []string) error {
	const mostReported = 8
	known := make([]string, len(joints))
	for i, joint := range joints {
		known[i] = joint.Name
	}
	slices.Sort(known)
	var faults []error
	for _, name := range names {
		if _, found := slices.BinarySearch(known, name); !found && len(faults) < mostReported {
			faults = append(faults, errors.New(suggest.Unknown("joint", name, known)))
		}
	}
	return errors.Join(faults...)
}

var (
	// nameWords splits "mixamorig:LeftForeArm" and "UPPER_ARM.L" alike.
	nameWords = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	// sidedHip is the top of a leg, where a plain "hip" is the pelvis.
	sidedHip = regexp.MustCompile(`\b(l|r|left|right) hip\b|\bhip (l|r|left|right)\b`)
	// regionWords is tried in order, so that "head" in "spine head" wins.
	regionWords = []struct {
		region tissue.Region
		words  *regexp.Regexp
	}{
		{tissue.Limb, wordsOf("arm|forearm|elbow|wrist|hand|palm|finger|thumb|" +
			"leg|thigh|knee|shin|calf|ankle|foot|feet|toe|paw|hoof|tail|wing|tentacle")},
		{tissue.Limb, sidedHip},
		{tissue.Head, wordsOf("head|neck|skull|face|jaw|eye|helmet")},
		{tissue.Torso, wordsOf("torso|spine|chest|abdomen|belly|waist|pelvis|hip|body|clavicle|collar")},
	}
)

// wordsOf also matches the likes of "upperarm", "lthigh" and "toes".
func wordsOf(choices string) *regexp.Regexp {
	return regexp.MustCompile(`\b(l|r|left|right)?(up|upper|low|lower|fore|front|hind|back)?(` + choices + `)(s|l|r|left|right)?\b`)
}

// regionsByName gives a joint whose name says nothing its parent's region.
func regionsByName(joints []Joint) []tissue.Region {
	regions := make([]tissue.Region, len(joints))
	for i, joint := range joints {
		regions[i] = tissue.Torso
		if joint.Parent >= 0 {
			regions[i] = regions[joint.Parent]
		}
		words := strings.ToLower(strings.Join(nameWords.FindAllString(joint.Name, -1), " "))
		for _, candidate := range regionWords {
			if candidate.words.MatchString(words) {
				regions[i] = candidate.region
				break
			}
		}
	}
	return regions
}
