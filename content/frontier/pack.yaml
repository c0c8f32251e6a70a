name: frontier
version: 1.0.0
title: Flour for Twenty-Eight
language: en
