package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/period"
)

// repeatsInto reads --repeats.
func repeatsInto(retries *bool) func(string) error {
	return func(text string) error {
		if *retries = strings.EqualFold(text, "retries"); !*retries && !strings.EqualFold(text, "tests") {
			return errors.New("use tests or retries")
		}
		return nil
	}
}

// shardInto reads --shard.
func shardInto(s *testdelta.Shard) func(string) error {
	return func(text string) error {
		_, err := fmt.Sscanf(text+"\n", "%d/%d\n", &s.Index, &s.Total)
		if err != nil || s.Index < 1 || s.Index > s.Total {
			return errors.New("use a shard's number, from 1, and the number of shards, such as 2/8")
		}
		return nil
	}
}

// positiveInto reads a number from 1 up.
func positiveInto(n *int) func(string) error {
	return func(text string) (err error) {
		if *n, err = strconv.Atoi(text); err != nil || *n < 1 {
			return errors.New("use a whole number from 1 up")
		}
		return nil
	}
}

// metricInto reads --metric. A key that is given again has the mean of its values, as in Allure.
func metricInto(metrics *map[string]float64) func(string) error {
	counts := map[string]float64{}
	return func(text string) error {
		key, number, _ := strings.Cut(text, "=")
		value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || key == "" || math.IsNaN(value) || math.IsInf(value, 0) {
			return errors.New("use a name and a number with a decimal point, such as coverage=81.5")
		}
		if *metrics == nil {
			*metrics = map[string]float64{}
		}
		counts[key]++
		(*metrics)[key] += (value - (*metrics)[key]) / counts[key]
		return nil
	}
}

// periodInto reads a length of time, such as 10m or 90d.
func periodInto(d *time.Duration) func(string) error {
	return func(text string) (err error) {
		*d, err = period.Parse(text)
		return err
	}
}

// registerOwners adds --owner, with some more words for its help.
func registerOwners(cmd *cobra.Command, owners *[]string, more string) {
	cmd.Flags().Func("owner", "show only the tests of the owner with this `name` in CODEOWNERS, or of several"+more, func(name string) error {
		if *owners = append(*owners, strings.Fields(strings.ReplaceAll(name, ",", " "))...); strings.Trim(name, ", ") == "" {
			return errors.New("name an owner, such as @shop/payments")
		}
		return nil
	})
}
