name: std
version: 1.0.0
title: What every story starts with
