name: medium
version: 1.0.0
title: A Seventh at Table
language: en
requires: { banquet: "^1.0" }
