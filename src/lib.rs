//! A language for the rules of tabletop games.
#![allow(dead_code, unused_variables, unused_imports)]

mod audit;
mod check;
mod diag;
mod dice;
mod engine;
mod model;
mod odds;
mod pack;
mod query;
mod report;
mod roll;
mod script;
mod sim;
mod syntax;

mod limits;
